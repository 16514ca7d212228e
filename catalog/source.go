package catalog

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
	"time"

	"lifezoo/catalog/haul"
	"lifezoo/engine/census"
)

// source is a haul or another catalogue on its way in.
type source struct {
	seeds   []seed
	runs    []run
	longest []longest
	entries iter.Seq[*entry]
	log     func(RunID) string // see encodeLog
	failure func() error       // whether reading it has gone wrong

	searched  map[string][]*census.Tally // soups searched again, by seed key
	listNew   bool
	gain      Gain
	committed bool
	err       error // why it was refused
}

func catalogSource(v *view) *source {
	return &source{
		seeds: slices.Collect(table[seed](v, seedTable)), runs: slices.Collect(table[run](v, runTable)),
		longest: slices.Collect(table[longest](v, longestTable)), entries: v.entries,
		log: v.log, failure: v.Err,
	}
}

func haulSource(h *haul.Haul) *source {
	s := &source{entries: func(func(*entry) bool) {}, failure: func() error { return nil }}
	if h.Tally == nil || len(h.Tally.Spans) == 0 {
		return s
	}
	r := run{
		Census: h.Census.String(), Seed: h.Seed, Started: instantOf(h.Started), Ended: max(instantOf(h.Started), instantOf(h.Ended)),
		Spans: h.Tally.Spans, Imported: h.Imported, Others: h.Others,
	}
	// A search is known by the moment it began, and a log, which has no date, by what it says.
	mark, last := h.Started.UTC().Format(time.RFC3339Nano), r.Ended
	finds := sortedFinds(h.Tally)
	if h.Imported {
		log := encodeLog(finds)
		s.log = func(RunID) string { return log }
		mark, last = fmt.Sprintf("%d %x", r.Spans.Count(), sha256.Sum256([]byte(log))), 0
	}
	sum := sha256.Sum256([]byte(r.Census + "\x00" + r.Seed + "\x00" + mark))
	r.ID = RunID(binary.BigEndian.Uint64(sum[:]))

	s.seeds, s.runs, s.longest = []seed{r.seed()}, []run{r}, []longest{longestOf(r.Census, r.Seed, h.Tally)}
	s.entries = func(yield func(*entry) bool) {
		for _, f := range finds {
			c := countOf(r.Census, r.Seed, f.Find, r.Ended, r.ID)
			if !yield(&entry{rule: ruleOf(r.Census), code: f.code, last: last, counts: []count{c}}) {
				return
			}
		}
	}
	return s
}

type find struct {
	code string
	census.Find
}

// sortedFinds returns a tally's finds in the order of the objects' keys.
func sortedFinds(t *census.Tally) []find {
	finds := make([]find, 0, len(t.Finds))
	for code, f := range t.Finds {
		finds = append(finds, find{code, f})
	}
	slices.SortFunc(finds, func(a, b find) int { return compareCodes(a.code, b.code) })
	return finds
}

func compareCodes(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }

func countOf(census, seed string, find census.Find, when instant, run RunID) count {
	c := count{census: census, n: find.Count, first: sighting{time: when, run: run}, samples: make([]Soup, len(find.Samples))}
	for i, index := range find.Samples {
		c.samples[i] = Soup{seed, index}
	}
	if len(c.samples) > 0 {
		c.first.soup = c.samples[0]
	}
	return c
}

func longestOf(census, seed string, t *census.Tally) longest {
	l := longest{Census: census}
	for _, life := range t.Longest {
		l.Soups = append(l.Soups, Lifespan{Soup{seed, life.Soup}, life.Generations})
	}
	return l
}

// cover returns the tallies at hand that lie within some soups of a seed, and the soups that they leave.
func (s *source) cover(seedKey string, spans census.Spans) (tallies []*census.Tally, missing census.Spans) {
	for _, t := range s.searched[seedKey] {
		if t.Spans.Without(spans) == nil {
			tallies, spans = append(tallies, t), spans.Without(t.Spans)
		}
	}
	return tallies, spans
}
