package census

import (
	"cmp"
	"slices"
)

const (
	// MaxSamples is how many soups are remembered for each object.
	MaxSamples = 10
	// MaxLongest is how many long-lived soups are remembered.
	MaxLongest = 10
)

// Tally is what some soups of one census and one seed left. It depends on the
// set of soups alone, not on how they were shared out. The zero Tally is empty.
type Tally struct {
	Spans   Spans           // the soups counted, each of them whole
	Finds   map[string]Find // by code; a soup that was given up is one "unsettled"
	Longest []Lifespan      // the longest-lived soups that settled, longest first
}

// Find is one kind of object in a tally.
type Find struct {
	Count   uint64
	Samples []uint64 // the lowest indices of soups that hold it, ascending
}

// AddSamples adds ascending indices of soups that hold the object, and keeps the lowest.
func (f *Find) AddSamples(soups []uint64) {
	for _, soup := range soups {
		if len(f.Samples) == MaxSamples && soup >= f.Samples[MaxSamples-1] {
			return
		}
		if at, found := slices.BinarySearch(f.Samples, soup); !found {
			f.Samples = slices.Insert(f.Samples[:min(len(f.Samples), MaxSamples-1)], at, soup)
		}
	}
}

// Lifespan is the generation from which a soup's population is periodic.
type Lifespan struct {
	Soup        uint64
	Generations int
}

// Add counts u's soups too. They must not be in t already.
func (t *Tally) Add(u *Tally) {
	t.Spans = t.Spans.Union(u.Spans)
	if t.Finds == nil {
		t.Finds = make(map[string]Find, len(u.Finds))
	}
	for code, more := range u.Finds {
		find := t.Finds[code]
		find.Count += more.Count
		find.AddSamples(more.Samples)
		t.Finds[code] = find
	}
	t.Longest = Longest(slices.Concat(t.Longest, u.Longest))
}

// Objects is the number of objects counted.
func (t *Tally) Objects() (n uint64) {
	for _, find := range t.Finds {
		n += find.Count
	}
	return n
}

// Longest ranks lifespans in place, ties going to the lower index, and returns the leaders.
func Longest(all []Lifespan) []Lifespan {
	slices.SortFunc(all, func(a, b Lifespan) int {
		return cmp.Or(cmp.Compare(b.Generations, a.Generations), cmp.Compare(a.Soup, b.Soup))
	})
	return all[:min(len(all), MaxLongest)]
}
