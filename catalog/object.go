package catalog

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"lifezoo/catalog/names"
	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/engine/rule"
)

// Object is one entry of the catalogue, which is keyed by rule and code.
// Under a Query's Census filter it covers only the censuses that pass.
type Object struct {
	Rule rule.Rule
	Code string
	object.Summary
	Label // the owner's own words

	Count     uint64    // the sum over Counts
	Counts    []Count   // by census name; none if it was only added by hand
	First     Sighting  // the earliest of Counts; zero if there are none
	Added     time.Time // when it was first added by hand, or zero
	FirstSeen time.Time // the earlier of First and Added
	LastSeen  time.Time
}

// CommonName returns the owner's name for o, else the built-in one, else "".
func (o *Object) CommonName() string { return cmp.Or(o.Name, names.Of(o.Rule, o.Code)) }

// Count is an object's record in one census.
type Count struct {
	Census  census.Census
	Count   uint64
	First   Sighting
	Samples []Soup // up to ten: the lowest by seed, then index
}

// Sighting says when and where an object was found.
type Sighting struct {
	Time   time.Time
	Run    RunID
	Census census.Census
	Soup   Soup // zero if only apgsearch logs had it, with no sample
}

// Soup names a soup within a census.
type Soup struct {
	Seed  string `json:"seed"`
	Index uint64 `json:"index"`
}

// String returns the name that replays the soup, or "" for the zero Soup.
func (s Soup) String() string {
	if s.Seed == "" {
		return ""
	}
	return census.SoupName(s.Seed, s.Index)
}

func (s Soup) compare(t Soup) int {
	return cmp.Or(cmp.Compare(s.Seed, t.Seed), cmp.Compare(s.Index, t.Index))
}

// Label is what the owner wrote about an object.
type Label struct {
	Name    string
	Aliases []string // the older names, where merged catalogues disagreed
	Note    string   // where merged catalogues disagreed, each note on its own line
	Tags    []string // sorted
}

// Key identifies an object.
type Key struct {
	Rule rule.Rule
	Code string
}

// object returns e as callers see it. It shares no text with the file's pages.
func (v *view) object(e *entry) *Object {
	o := &Object{
		Rule: v.rule(e.rule), Code: strings.Clone(e.code), Summary: e.Summary, Label: e.label(),
		Count: e.total(), Added: e.added.time(), FirstSeen: e.firstSeen().time(),
	}
	last := max(e.last, e.added)
	first := e.first()
	for _, c := range e.counts {
		cen := v.census(c.census)
		found := Sighting{c.first.time.time(), c.first.run, cen, Soup{strings.Clone(c.first.soup.Seed), c.first.soup.Index}}
		samples := slices.Clone(c.samples)
		for i := range samples {
			samples[i].Seed = strings.Clone(samples[i].Seed)
		}
		if found.Soup == (Soup{}) && len(samples) > 0 {
			found.Soup = samples[0]
		}
		o.Counts = append(o.Counts, Count{cen, c.n, found, samples})
		if c.first == first {
			o.First = found
		}
		last = max(last, c.first.time)
	}
	o.LastSeen = last.time()
	return o
}
