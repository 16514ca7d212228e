package catalog

import (
	"cmp"
	"context"
	"slices"
	"time"

	"lifezoo/catalog/haul"
	"lifezoo/engine/census"
)

// RunID identifies a run in every catalogue that holds it.
type RunID uint64

// Run is one search, however many commits it took.
type Run struct {
	ID             RunID
	Census         census.Census
	Seed           string
	Started, Ended time.Time    // for an imported run, both are the date of the log file
	Spans          census.Spans // the soups it searched: its speed is Spans.Count() over its time
	Soups          uint64       // how many of them no earlier run holds; these add up to the census's total
	New            int          // objects that it found first
	Gaps           census.Spans // on the seed's last run: the soups missing between the seed's lowest and highest
	Imported       bool         // from an apgsearch log
	Others         []haul.Other // the log's entries that name no object
}

// run is a Run as it is stored.
type run struct {
	ID       RunID        `json:"id"`
	Census   string       `json:"census"`
	Seed     string       `json:"seed"`
	Started  instant      `json:"started"`
	Ended    instant      `json:"ended"`
	Spans    census.Spans `json:"spans"`
	Imported bool         `json:"imported,omitempty"`
	Others   []haul.Other `json:"others,omitempty"`

	own census.Spans // see runs
}

// join returns r with another part or copy of the same run, which may be zero.
func (r run) join(other run) run {
	r.Started, r.Ended = earliest(r.Started, other.Started), max(r.Ended, other.Ended)
	if r.Imported {
		r.Ended = r.Started // a later copy of a log is no later search
	}
	if r.Others == nil || other.Others != nil && toJSON(other.Others) > toJSON(r.Others) { // copies of a log can differ in their samples
		r.Others = other.Others
	}
	r.Spans = r.Spans.Union(other.Spans)
	return r
}

// seed is which soups of one seed a census has counted: either exactly, or by
// an apgsearch log's word for the first LogSoups, and never both for one soup.
type seed struct {
	Census   string       `json:"census"`
	Seed     string       `json:"seed"`
	Exact    census.Spans `json:"exact,omitempty"`
	Log      RunID        `json:"log,omitempty"`
	LogSoups uint64       `json:"log_soups,omitempty"`
}

func (r run) seed() seed {
	if r.Imported {
		return seed{Census: r.Census, Seed: r.Seed, Log: r.ID, LogSoups: r.Spans.Count()}
	}
	return seed{Census: r.Census, Seed: r.Seed, Exact: r.Spans}
}

func (s seed) key() string { return seedKey(s.Census, s.Seed) }

func (s seed) spans() census.Spans { return s.Exact.Union(census.Range(0, s.LogSoups)) }

// join returns the soups of s and other, which may be zero. The longer log stands
// for both. A log may be miscounted, so no part can be taken from it: if it meets
// any exact soup it is dropped, and the rest of its soups are left to be searched.
func (s seed) join(other seed) (joined seed, unsearched census.Spans) {
	s.Exact = s.Exact.Union(other.Exact)
	if cmp.Or(cmp.Compare(other.LogSoups, s.LogSoups), cmp.Compare(other.Log, s.Log)) > 0 {
		s.Log, s.LogSoups = other.Log, other.LogSoups
	}
	if len(s.Exact) > 0 && s.Exact[0].From < s.LogSoups {
		unsearched = census.Range(0, s.LogSoups).Without(s.Exact)
		s.Exact, s.Log, s.LogSoups = s.spans(), 0, 0
	}
	return s, unsearched
}

// Searched returns the soups of a seed that are recorded.
func (c *Catalog) Searched(ctx context.Context, cen census.Census, seedName string) (spans census.Spans, err error) {
	err = c.read(ctx, func(v *view) error {
		spans = v.seed(seedKey(cen.String(), seedName)).spans()
		return nil
	})
	return spans, err
}

// runs returns the runs, oldest first, and the soups of each seed. A soup that several
// runs searched is the own of the earliest, and of an imported one only if there is no other.
func (v *view) runs() (all []run, bySeed map[string]census.Spans) {
	all = slices.SortedFunc(table[run](v, runTable), func(a, b run) int {
		return cmp.Or(cmp.Compare(a.Started, b.Started), cmp.Compare(a.ID, b.ID))
	})
	bySeed = map[string]census.Spans{}
	for _, imported := range []bool{false, true} {
		for i := range all {
			if r, key := &all[i], seedKey(all[i].Census, all[i].Seed); r.Imported == imported {
				r.own = r.Spans.Without(bySeed[key])
				bySeed[key] = bySeed[key].Union(r.own)
			}
		}
	}
	return all, bySeed
}

// Runs returns every run, oldest first, except those that only repeated earlier ones.
func (c *Catalog) Runs(ctx context.Context) (runs []Run, err error) {
	err = c.read(ctx, func(v *view) error {
		all, bySeed := v.runs()
		for _, r := range slices.Backward(all) {
			fresh := decodeTotal(v.Get(r.ID.key(runTotals))).n
			if r.own == nil && fresh == 0 {
				continue
			}
			var gaps census.Spans
			if spans := bySeed[seedKey(r.Census, r.Seed)]; spans != nil {
				gaps = census.Spans{{From: spans[0].From, To: spans[len(spans)-1].To}}.Without(spans)
				delete(bySeed, seedKey(r.Census, r.Seed))
			}
			runs = append(runs, Run{
				ID: r.ID, Census: v.census(r.Census), Seed: r.Seed, Started: r.Started.time(), Ended: r.Ended.time(),
				Spans: r.Spans, Soups: r.own.Count(), New: int(fresh), Gaps: gaps, Imported: r.Imported, Others: r.Others,
			})
		}
		return nil
	})
	slices.Reverse(runs)
	return runs, err
}
