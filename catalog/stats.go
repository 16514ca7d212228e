package catalog

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sort"

	"lifezoo/engine/census"
	"lifezoo/engine/object"
)

// Stats is the catalogue's totals.
type Stats struct {
	Soups, Objects uint64
	Distinct       int           // hand-added objects included
	Classes        []Class       // by kind, then period
	Censuses       []CensusStats // by name
}

// CensusStats is one census's totals. An object's rarity is 1 in Soups/Count soups.
type CensusStats struct {
	Census         census.Census
	Soups, Objects uint64
	Distinct       int
	Classes        []Class
	Longest        []Lifespan // up to ten, longest first
}

// Class totals the objects of one kind and period.
type Class struct {
	Kind     object.Kind
	Period   int
	Distinct int
	Objects  uint64
}

// Lifespan is a long-lived soup.
type Lifespan struct {
	Soup        Soup `json:"soup"`
	Generations int  `json:"generations"`
}

// longest is the record of a census's long-lived soups.
type longest struct {
	Census string     `json:"census"`
	Soups  []Lifespan `json:"soups"`
}

func (l longest) join(other longest) longest {
	all := slices.Concat(l.Soups, other.Soups)
	slices.SortFunc(all, func(a, b Lifespan) int {
		return cmp.Or(cmp.Compare(b.Generations, a.Generations), a.Soup.compare(b.Soup))
	})
	all = slices.Compact(all)
	l.Soups = all[:min(len(all), census.MaxLongest)]
	return l
}

// Stats returns the totals. It is quick at any size.
func (c *Catalog) Stats(ctx context.Context) (stats Stats, err error) {
	err = c.read(ctx, func(v *view) error {
		stats = v.stats()
		return nil
	})
	return stats, err
}

func (v *view) stats() (all Stats) {
	position := map[string]int{}
	for r := range v.Prefix(soupTotals).All {
		name, soups := r.Key[len(soupTotals):], decodeTotal(r.Value).n
		position[name] = len(all.Censuses)
		all.Censuses = append(all.Censuses, CensusStats{Census: v.census(name), Soups: soups, Longest: load[longest](v, longestTable+name).Soups})
		all.Soups += soups
	}
	for _, s := range v.shelves() {
		if s.role != shared {
			all.Objects, all.Distinct, all.Classes = all.Objects+s.sum, all.Distinct+int(s.n), addClass(all.Classes, s)
		}
		if i, ok := position[s.scope]; ok {
			c := &all.Censuses[i]
			c.Objects, c.Distinct, c.Classes = c.Objects+s.sum, c.Distinct+int(s.n), addClass(c.Classes, s)
		}
	}
	return all
}

func addClass(classes []Class, s stocked) []Class {
	i, ok := slices.BinarySearchFunc(classes, s, func(c Class, s stocked) int {
		return cmp.Or(cmp.Compare(slices.Index(object.Kinds, c.Kind), slices.Index(object.Kinds, s.kind)), cmp.Compare(c.Period, s.period))
	})
	if !ok {
		classes = slices.Insert(classes, i, Class{Kind: s.kind, Period: s.period})
	}
	classes[i].Distinct += int(s.n)
	classes[i].Objects += s.sum
	return classes
}

// Point says that the first Soups soups of a census held Distinct kinds of object.
type Point struct {
	Soups    uint64
	Distinct int
}

// Curves returns each census's discovery curve, with runs taken oldest first: points at every
// number of soups with up to two significant digits, and at the total. It reads every object.
func (c *Catalog) Curves(ctx context.Context) (map[census.Census][]Point, error) {
	curves := map[census.Census][]Point{}
	return curves, c.read(ctx, func(v *view) error {
		if err := v.Snapshot(); err != nil {
			return err
		}
		line := v.timeline()
		points := map[string][]Point{}
		for name, soups := range line.soups {
			points[name] = milestones(soups)
		}
		for e := range v.entries {
			for _, c := range e.counts {
				if curve := points[c.census]; c.n > 0 && curve != nil {
					at := line.place(c.census, c.first.soup)
					for _, soup := range c.samples {
						at = min(at, line.place(c.census, soup))
					}
					curve[sort.Search(len(curve)-1, func(i int) bool { return curve[i].Soups >= at })].Distinct++
				}
			}
		}
		for name, curve := range points {
			for i := 1; i < len(curve); i++ {
				curve[i].Distinct += curve[i-1].Distinct
			}
			curves[v.census(name)] = curve
		}
		return nil
	})
}

func milestones(soups uint64) (points []Point) {
	for n, step := uint64(1), uint64(1); n < min(soups, census.MaxIndex); n += step {
		points = append(points, Point{Soups: n})
		if n/100 == step {
			step *= 10
		}
	}
	return append(points, Point{Soups: soups})
}

// timeline lays each census's soups out in the order of their runs.
type timeline struct {
	soups  map[string]uint64       // by census
	pieces map[[2]string][]stretch // by census and seed, ascending
}

type stretch struct {
	census.Span
	before uint64 // soups of the census
}

func (v *view) timeline() timeline {
	t := timeline{map[string]uint64{}, map[[2]string][]stretch{}}
	runs, _ := v.runs()
	for _, r := range runs {
		for _, span := range r.own {
			key := [2]string{r.Census, r.Seed}
			t.pieces[key] = append(t.pieces[key], stretch{span, t.soups[r.Census]})
			t.soups[r.Census] += span.To - span.From
		}
	}
	for pieces := range maps.Values(t.pieces) {
		slices.SortFunc(pieces, func(a, b stretch) int { return cmp.Compare(a.From, b.From) })
	}
	return t
}

// place returns how many of a census's soups come up to and with this one: all, if it is unknown.
func (t timeline) place(census string, soup Soup) uint64 {
	pieces := t.pieces[[2]string{census, soup.Seed}]
	i := sort.Search(len(pieces), func(i int) bool { return pieces[i].To > soup.Index })
	if i == len(pieces) || pieces[i].From > soup.Index {
		return t.soups[census]
	}
	return pieces[i].before + soup.Index - pieces[i].From + 1
}
