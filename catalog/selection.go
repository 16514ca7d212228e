package catalog

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"lifezoo/catalog/internal/store"
	"lifezoo/catalog/names"
	"lifezoo/engine/object"
	"lifezoo/engine/rule"
)

// selection carries out a query. A shelf that it takes whole is read straight
// from the index, as far as the limit; other objects are sifted and sorted.
// Either way a match is a record whose key is its place and whose value is its object's key.
type selection struct {
	*view
	Query
	order     byte
	backwards bool
	accepts   func(census string) bool // nil without a Census filter
	latest    run                      // with New

	streams []store.Stream
	sorter  store.Sorter
	total   int
}

func (v *view) selection(q Query) *selection {
	s := &selection{view: v, Query: q, backwards: q.Reverse != (q.Sort == ByRarity)}
	s.order = cmp.Or(map[Sort]byte{ByPopulation: populationOrder, ByFirstSeen: seenOrder}[q.Sort], countOrder)
	s.sorter.Keep = q.Limit
	if q.Census != nil {
		// Asked now, so that a caller's function is asked once for each census.
		accepted := map[string]bool{}
		for r := range v.Prefix(soupTotals).All {
			name := r.Key[len(soupTotals):]
			accepted[name] = q.Census(v.census(name))
		}
		s.accepts = func(name string) bool { return accepted[name] }
	}
	if q.New {
		for r := range table[run](v, runTable) {
			if cmp.Or(cmp.Compare(r.Ended, s.latest.Ended), cmp.Compare(r.ID, s.latest.ID)) > 0 {
				s.latest = r
			}
		}
	}
	if q.Name != "" || len(q.Tags) > 0 {
		s.siftNamed()
	} else {
		s.takeShelves()
	}
	return s
}

func (s *selection) each(visit func(*Object) error) error {
	matches := store.Merge(append(s.streams, s.sorter.Sorted())...)
	for range min(s.total, s.Limit) {
		match, ok := matches()
		if !ok {
			s.Fail(cmp.Or(s.sorter.Close(), store.Damagedf("an index has fewer objects than its total")))
			break
		}
		e := s.indexed(match.Value)
		if s.Err() != nil {
			break
		}
		if err := visit(s.object(e.within(s.accepts))); err != nil {
			return err
		}
	}
	return s.sorter.Close()
}

func (s *selection) takeShelves() {
	shelves := s.shelves()
	// How many of each rule's censuses that share objects pass the filter, and how many do not.
	type votes struct{ yes, no int }
	byRule, counted := map[string]votes{}, map[string]bool{}
	for _, shelf := range shelves {
		if shelf.role == shared && !counted[shelf.scope] {
			counted[shelf.scope] = true
			n := byRule[ruleOf(shelf.scope)]
			if s.accepts == nil || s.accepts(shelf.scope) {
				n.yes++
			} else {
				n.no++
			}
			byRule[ruleOf(shelf.scope)] = n
		}
	}
	for _, shelf := range shelves {
		rule := ruleOf(shelf.scope)
		n, accepted := byRule[rule], s.accepts == nil || s.accepts(shelf.scope)
		switch {
		case !s.takesClass(rule, shelf.kind, shelf.period):
		case shelf.role == byHand && s.accepts == nil,
			shelf.role == alone && accepted,
			shelf.role == shared && accepted && n.yes == 1 && n.no > 0,
			shelf.role == summed && n.no == 0:
			s.take(shelf)
		case shelf.role == summed && n.yes > 1: // no index has the sum of just these
			s.scan(shelf.shelf, countOrder, Range{0, math.MaxUint64}, true)
		}
	}
}

func (s *selection) takesClass(ruleName string, kind object.Kind, period int) bool {
	return (s.Rule == rule.Rule{} || s.Rule.String() == ruleName) &&
		(len(s.Kinds) == 0 || slices.Contains(s.Kinds, kind)) && s.Period.holds(uint64(period))
}

// take selects from a shelf whose figures are the query's, through the index that its filters narrow.
func (s *selection) take(shelf stocked) {
	switch {
	case s.New:
		s.scan(shelf.shelf, seenOrder, Range{uint64(s.latest.Started), math.MaxUint64}, true)
	case !s.Since.IsZero():
		s.scan(shelf.shelf, seenOrder, Range{uint64(instantOf(s.Since)), math.MaxUint64}, false)
	case len(s.Population) > 0:
		s.scan(shelf.shelf, populationOrder, s.Population.hull(), false)
	case len(s.Count) > 0:
		s.scan(shelf.shelf, countOrder, s.Count.hull(), false)
	default:
		prefix := indexPrefix(s.order, shelf.key())
		index := s.Range(prefix, store.After(prefix), s.backwards)
		s.total += int(shelf.n)
		s.streams = append(s.streams, func() (store.Record, bool) {
			r, ok := index()
			if !ok {
				return r, false
			}
			return s.match(ruleOf(shelf.scope), shelf.period, decodeRow(s.order, r.Key[len(prefix):], r.Value)), true
		})
	}
}

// scan sifts the part of a shelf that lies within a range of one order: by
// the objects themselves if whole is set, and otherwise by the index alone.
func (s *selection) scan(shelf shelf, order byte, within Range, whole bool) {
	prefix, rule := indexPrefix(order, shelf.key()), ruleOf(shelf.scope)
	bound := func(n uint64) string { return string(row{n, n, instant(n), ""}.appendRank([]byte(prefix), order)) }
	from, to := bound(within.Min), bound(within.Max)
	for r := range s.Range(min(from, to), store.After(max(from, to)), false).All {
		if row := decodeRow(order, r.Key[len(prefix):], r.Value); !whole {
			s.siftRow(rule, shelf.period, row)
		} else if e := s.indexed(objectKey(rule, row.short)); e != nil {
			s.sift(e)
		}
	}
}

// siftNamed sifts the objects that have the name and the tags. The name may be the owner's or built in.
func (s *selection) siftNamed() {
	part, seen := names.Key(s.Name), map[string]bool{}
	matches := func(name string) bool { return strings.Contains(names.Key(name), part) }
	tagged := func(tags []string) bool {
		return !slices.ContainsFunc(s.Tags, func(tag string) bool { return !hasTag(tags, tag) })
	}
	life := rule.Life.String()
	for _, name := range names.All(rule.Life) {
		if code, _ := names.Code(rule.Life, name); !seen[code] && s.Name != "" && matches(name) {
			seen[code] = true
			if e := s.entry(objectKey(life, shortCode(code))); e != nil && tagged(e.tags.texts()) {
				s.sift(e)
			}
		}
	}
	for e := range s.labelled(func(owned, tags []string) bool {
		return tagged(tags) && (s.Name == "" || slices.ContainsFunc(owned, matches))
	}) {
		if e.rule != life || !seen[e.code] {
			s.sift(e)
		}
	}
}

func (s *selection) sift(e *entry) {
	finder, found := e.finder()
	e = e.within(s.accepts)
	switch {
	case !e.held() || s.accepts != nil && len(e.counts) == 0:
	case s.New && (!found || finder != s.latest.ID):
	case !s.takesClass(e.rule, e.Kind, e.Period):
	default:
		s.siftRow(e.rule, e.Period, e.row())
	}
}

func (s *selection) siftRow(rule string, period int, r row) {
	if s.Count.holds(r.count) && s.Population.holds(r.population) && (s.Since.IsZero() || r.seen >= instantOf(s.Since)) {
		s.total++
		s.sorter.Add(s.match(rule, period, r))
	}
}

func (s *selection) match(rule string, period int, r row) store.Record {
	place := make([]byte, 0, 128)
	if s.Sort == ByPeriod {
		place = appendRank(place, uint64(period))
	}
	place = append(append(append(r.appendRank(place, s.order), r.short...), rule...), 0)
	if s.backwards {
		invert(place)
	}
	return store.Record{Key: string(place), Value: objectKey(rule, r.short)}
}
