package engine

import (
	"slices"

	"lifezoo/engine/internal/kernel"
)

// cycle finds that a world repeats though it never falls asleep. At a mark it
// notes the pulse, a hash of one round's changes. When that pulse comes again
// it compares every cell with a copy, so a hash never decides.
type cycle struct {
	// The first makes marks often, to find a short period soon. The second
	// makes them ever further apart, to find any period in the end.
	quick, patient trap
	period, since  int
}

type trap struct {
	mark  int // the generation of the next mark
	pulse uint64
	held  []kernel.Square // each tile at generation since; empty if there is no copy
	since int
	// A large world with little going on must not be copied or compared too often.
	effort  int   // the world's, at the last copy
	suspect int32 // the sleeping tile that differed last
}

const quickMarks = 128

func (c *cycle) reset() {
	*c = cycle{quick: trap{mark: quickMarks / 2, held: c.quick.held[:0]}, patient: trap{mark: 2 * quickMarks, held: c.patient.held[:0]}}
}

func (c *cycle) forget() {
	c.quick.held, c.patient.held, c.period = c.quick.held[:0], c.patient.held[:0], 0
}

// sprung reports whether followCycle has anything to do after a round.
func (c *cycle) sprung(pulse uint64, generation int) bool {
	return pulse == c.quick.pulse || pulse == c.patient.pulse || generation >= min(c.quick.mark, c.patient.mark)
}

// Period returns a multiple of Round after which every cell is known to
// repeat, or 0, and a generation from which they do.
func (w *World) Period() (period, since int) {
	if w.Asleep() {
		return Round, w.cycle.since
	}
	return w.cycle.period, w.cycle.since
}

// followCycle reports whether the period has just been found.
func (w *World) followCycle(pulse uint64) bool {
	const lazyUntil = 4096
	c, now := &w.cycle, w.generation
	// A mark may lead to a copy of every tile, which must not outweigh the stepping until the next.
	quick := now + quickMarks + 8*len(w.tiles)/(1+len(w.windows)/4)
	return c.period == 0 && (w.follow(&c.quick, pulse, quick, false) || w.follow(&c.patient, pulse, 2*now, now >= lazyUntil))
}

// follow works one trap. Unless eager, it copies cells only once the pulse has repeated.
func (w *World) follow(t *trap, pulse uint64, nextMark int, eager bool) bool {
	switch {
	case pulse == t.pulse && len(t.held) > 0 && w.matches(t):
		w.cycle.period, w.cycle.since = w.generation-t.since, t.since
		return true
	case w.generation >= t.mark:
		t.pulse, t.mark, t.held = pulse, nextMark, t.held[:0]
	default:
		eager = pulse == t.pulse && len(t.held) == 0 && w.effort-t.effort >= len(w.tiles)
	}
	if eager {
		t.since, t.effort, t.held = w.generation, w.effort, slices.Grow(t.held, len(w.tiles))
		for _, each := range w.tiles {
			t.held = append(t.held, *w.now(each))
		}
	}
	return false
}

func (w *World) matches(trap *trap) bool {
	differs := func(t *tile) bool {
		if int(t.index) >= len(trap.held) {
			return *w.now(t) != kernel.Square{}
		}
		return *w.now(t) != trap.held[t.index]
	}
	for i := range w.windows {
		if nw, ne, sw, se := w.windows[i].tiles(); differs(nw) || differs(ne) || differs(sw) || differs(se) {
			return false
		}
	}
	if differs(w.tiles[trap.suspect]) {
		return false
	}
	first := slices.IndexFunc(w.tiles, differs)
	trap.suspect = int32(max(first, 0))
	return first < 0
}
