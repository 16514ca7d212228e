package object

import (
	"slices"

	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// contact is a cell that stays dead between several islands, and that some of
// them would bring to life without the others. A ring of eight cells has room for four.
type contact [4]struct {
	island int32
	cells  rule.Neighbourhood // 0 in an unused place
}

// islands follows the cells of p through whole periods. It returns which of
// them are connected in space and time, the contacts between those islands,
// and the number of generations after which each island is back in its place.
func islands(u rule.Universe, p pattern.Pattern, period int) (pattern.Groups, []contact, int) {
	t := tracer{u: u, groups: pattern.NewGroups(len(p)), phase: p, seen: map[contact]bool{}}
	t.ancestors = slices.Clone(t.groups)
	for generations := period; ; generations += period {
		for i := range period {
			// If one generation is a single island, so is all that descends from it.
			if t.step(); i%16 == 0 && t.single() {
				return make(pattern.Groups, len(p)), nil, generations
			}
		}
		// A spark that dies here was joined to its island a period earlier.
		first := map[int32]int32{}
		for i, ancestor := range t.ancestors {
			island := t.groups.Find(ancestor)
			if other, ok := first[island]; ok {
				t.groups.Join(other, int32(i))
			}
			first[island] = int32(i)
		}
		// Islands can change places, as two gliders do half way round a torus.
		home := true
		for i, ancestor := range t.ancestors {
			home = home && t.groups.Find(ancestor) == t.groups.Find(int32(i))
		}
		if home {
			return t.groups, t.contacts, generations
		}
	}
}

// tracer evolves a pattern and keeps, for each cell, one ancestor in the first phase.
type tracer struct {
	u         rule.Universe
	groups    pattern.Groups
	phase     pattern.Pattern
	ancestors []int32
	contacts  []contact
	seen      map[contact]bool
}

func (t *tracer) step() {
	next, ancestors := make(pattern.Pattern, 0, len(t.phase)), make([]int32, 0, len(t.phase))
	cells := withSeams(t.u.Grid, t.phase)
	if len(cells) > len(t.phase) {
		t.ancestors = t.overSeams(cells)
	}
	scan(cells, func(b *block) {
		if !inside(t.u.Grid, b.centre) {
			return
		}
		lives := t.u.Rule.Next(b.live)
		if !lives && b.live&rule.Centre == 0 {
			t.noteContact(b)
			return
		}
		ancestor := int32(-1)
		b.cells(func(_ rule.Neighbourhood, i int) {
			if ancestor < 0 {
				ancestor = t.ancestors[i]
			}
			t.groups.Join(ancestor, t.ancestors[i])
		})
		if lives {
			next, ancestors = append(next, b.centre), append(ancestors, ancestor)
		}
	})
	t.phase, t.ancestors = next, ancestors
}

func (t *tracer) single() bool {
	first := t.groups.Find(t.ancestors[0])
	return !slices.ContainsFunc(t.ancestors, func(a int32) bool { return t.groups.Find(a) != first })
}

// overSeams returns the ancestors of the phase withSeams.
func (t *tracer) overSeams(cells pattern.Pattern) []int32 {
	ancestors, next := make([]int32, len(cells)), 0
	for i, c := range cells {
		original := next
		if inside(t.u.Grid, c) {
			next++
		} else {
			original, _ = slices.BinarySearchFunc(t.phase, t.u.Grid.Fold(c), pattern.Compare)
		}
		ancestors[i] = t.ancestors[original]
	}
	return ancestors
}

func (t *tracer) noteContact(b *block) {
	if !t.partGivesBirth(b.live) || b.live == b.live.FirstRun() {
		return
	}
	var c contact
	// Neighbours that touch will be joined, so each run of them takes one place.
	var island [9]int32
	b.cells(func(bit rule.Neighbourhood, i int) { island[bit.First()] = t.groups.Find(t.ancestors[i]) })
	used := 0
	for rest := b.live; rest != 0; {
		run := rest.FirstRun()
		rest &^= run
		at := 0
		for at < used && c[at].island != island[run.First()] {
			at++
		}
		c[at].island = island[run.First()]
		c[at].cells |= run
		used = max(used, at+1)
	}
	if used > 1 && !t.seen[c] {
		t.seen[c], t.contacts = true, append(t.contacts, c)
	}
}

// partGivesBirth reports whether some of the neighbours alone would give birth.
func (t *tracer) partGivesBirth(n rule.Neighbourhood) bool {
	for some := (n - 1) & n; some != 0; some = (some - 1) & n {
		if t.u.Rule.Next(some) {
			return true
		}
	}
	return false
}
