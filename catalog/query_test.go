package catalog

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"lifezoo/catalog/names"
	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/engine/rule"
)

// varied returns a catalogue with something of everything.
func varied(t testing.TB) *zoo {
	z := newZoo(t, haulOf(c1, "a", 0, 150, 0), haulOf(d8, "a", 0, 60, 1), haulOf(highLife, "b", 0, 60, 2), haulOf(walled, "a", 5, 60, 3))
	z.merge(fileOf(t, logOf(d8, "log", 30, 4)))
	z.record(haulOf(c1, "a", 200, 600, 5))
	ok(z.Add(t.Context(), Key{rule.Life, "xs4_33"}, Key{rule.Life, "xs6_356"}, Key{highLife.Rule, "xs7_2596"}, Key{rule.Life, blocks(1200)}))(t)
	ok(z.Label(t.Context(),
		Edit{Key: Key{rule.Life, "xs4_33"}, Name: new("Old Faithful"), Note: new("a note"), Tag: []string{"x"}},
		Edit{Key: Key{highLife.Rule, "xp2_7"}, Name: new("high blinker"), Tag: []string{"x", "y"}},
		Edit{Key: Key{rule.Life, "xs8_69ic"}, Name: new("blank"), Tag: []string{"x"}}))(t)
	return z
}

// answer is q done the plain way, on the whole catalogue.
func answer(all []*Object, latest RunID, q Query) (rows []string, total int) {
	var kept []Object
	for _, whole := range all {
		o := *whole
		if q.Census != nil {
			o.Counts = slices.DeleteFunc(slices.Clone(o.Counts), func(c Count) bool { return !q.Census(c.Census) })
			o.Count, o.FirstSeen = 0, o.Added
			for _, c := range o.Counts {
				if o.Count += c.Count; o.FirstSeen.IsZero() || c.First.Time.Before(o.FirstSeen) {
					o.FirstSeen = c.First.Time
				}
			}
		}
		known := slices.Concat([]string{o.Name, names.Of(o.Rule, o.Code)}, names.Aliases(o.Rule, o.Code))
		if (q.Census == nil || o.Count > 0) && (q.Rule == rule.Rule{} || q.Rule == o.Rule) && (q.Kinds == nil || slices.Contains(q.Kinds, o.Kind)) &&
			q.Period.holds(uint64(o.Period)) && q.Population.holds(uint64(o.Population)) && q.Count.holds(o.Count) && !o.FirstSeen.Before(q.Since) &&
			(!q.New || o.First.Run == latest && whole.FirstSeen.Equal(o.First.Time)) && (q.Tags == nil || slices.Contains(o.Tags, q.Tags[0])) &&
			strings.Contains(names.Key(strings.Join(known, "|")), names.Key(q.Name)) {
			kept = append(kept, o)
		}
	}
	slices.SortFunc(kept, func(a, b Object) int {
		byCount := cmp.Compare(b.Count, a.Count)
		return cmp.Or(map[Sort]int{
			ByCount: byCount, ByRarity: byCount, ByPeriod: cmp.Or(cmp.Compare(a.Period, b.Period), byCount),
			ByPopulation: cmp.Compare(a.Population, b.Population), ByFirstSeen: a.FirstSeen.Compare(b.FirstSeen),
		}[q.Sort], compareCodes(a.Code, b.Code), cmp.Compare(a.Rule.String(), b.Rule.String()))
	})
	if q.Reverse != (q.Sort == ByRarity) {
		slices.Reverse(kept)
	}
	for _, o := range kept[:min(len(kept), cmp.Or(q.Limit, len(kept)))] {
		rows = append(rows, brief(&o))
	}
	return rows, len(kept)
}

func brief(o *Object) string {
	return fmt.Sprintf("%v %.60s %d %d %v\n", o.Rule, o.Code, o.Count, len(o.Counts), o.FirstSeen)
}

func randomQuery(random *rand.Rand) Query {
	q := Query{
		Sort:    []Sort{ByCount, ByRarity, ByPeriod, ByPopulation, ByFirstSeen}[random.IntN(5)],
		Reverse: random.IntN(2) == 0, Limit: []int{0, 1, 7}[random.IntN(3)],
	}
	ranges := func(most uint64) Ranges {
		a, b := random.Uint64N(most), random.Uint64N(most)
		return Ranges{{a, a}, {min(a, b), max(a, b)}, {4, 4}}[random.IntN(2) : 2+random.IntN(2)]
	}
	if chosen := random.IntN(32); chosen < 16 {
		q.Census = func(c census.Census) bool {
			return chosen>>slices.Index([]census.Census{c1, d8, walled, highLife}, c)&1 == 1
		}
	}
	for _, set := range []func(){
		func() { q.Rule = []rule.Rule{rule.Life, highLife.Rule}[random.IntN(2)] },
		func() { q.Period = ranges(5) },
		func() { q.Population = ranges(60) },
		func() { q.Count = ranges(20) },
		func() { q.Kinds = []object.Kind{object.Kinds[random.IntN(5)], object.Kinds[random.IntN(2)]} },
		func() { q.Name = []string{"BL", "old f", "e"}[random.IntN(3)] },
		func() { q.Tags = []string{"x", "y"}[random.IntN(2):][:1] },
		func() { q.New = true },
		func() { q.Since = epoch.Add(time.Duration(random.IntN(7))*time.Minute + time.Second) },
	} {
		if random.IntN(8) == 0 {
			set()
		}
	}
	return q
}

func TestQueriesAgainstThePlainWay(t *testing.T) {
	lower(t, &underLock, 20)
	z := varied(t)
	all, runs := z.list(Query{}), ok(z.Runs(t.Context()))(t)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range rounds(2000) {
		q := randomQuery(random)
		objects, total, err := z.List(t.Context(), q)
		var got []string
		for _, o := range ok(objects, err)(t) {
			got = append(got, brief(o))
		}
		want, wantTotal := answer(all, runs[len(runs)-1].ID, q)
		same(t, fmt.Sprintf("query %d, %+v", i, q), []any{got, total}, []any{want, wantTotal})
	}
}

func TestStatsAddUp(t *testing.T) {
	z := varied(t)
	stats := ok(z.Stats(t.Context()))(t)
	check := func(q Query, classes []Class, distinct int, objects uint64) {
		for _, class := range classes {
			q.Kinds, q.Period = []object.Kind{class.Kind}, Ranges{{uint64(class.Period), uint64(class.Period)}}
			want := Class{Kind: class.Kind, Period: class.Period}
			for _, o := range z.list(q) {
				want.Distinct, want.Objects = want.Distinct+1, want.Objects+o.Count
			}
			same(t, "a class", class, want)
			distinct, objects = distinct-class.Distinct, objects-class.Objects
		}
		same(t, "what the classes leave", []any{distinct, objects}, []any{0, 0})
	}
	check(Query{}, stats.Classes, stats.Distinct, stats.Objects)
	same(t, "the totals", []any{stats.Distinct, stats.Soups, len(stats.Censuses)}, []any{len(z.list(Query{})), 755, 4})
	for _, c := range stats.Censuses {
		check(Query{Census: func(d census.Census) bool { return d == c.Census }}, c.Classes, c.Distinct, c.Objects)
	}
}
