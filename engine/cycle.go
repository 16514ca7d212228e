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
}

const quickMarks = 128

func (c *cycle) reset() {
	c.forget()
	c.quick.mark, c.quick.pulse, c.patient.mark, c.patient.pulse, c.since = quickMarks/2, 0, 2*quickMarks, 0, 0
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
	// A copy should cost little beside the rounds between two marks.
	const lazyUntil = 4096
	c, now := &w.cycle, w.generation
	return c.period == 0 &&
		(w.follow(&c.quick, pulse, now+quickMarks+8*len(w.tiles), false) || w.follow(&c.patient, pulse, 2*now, now >= lazyUntil))
}

// follow works one trap. Unless eager, it copies cells only once the pulse has repeated.
func (w *World) follow(t *trap, pulse uint64, nextMark int, eager bool) bool {
	switch {
	case pulse == t.pulse && len(t.held) > 0 && w.matches(t.held):
		w.cycle.period, w.cycle.since = w.generation-t.since, t.since
		return true
	case w.generation >= t.mark:
		t.pulse, t.mark, t.held = pulse, nextMark, t.held[:0]
	default:
		eager = pulse == t.pulse && len(t.held) == 0
	}
	if eager {
		t.since = w.generation
		for _, each := range w.tiles {
			t.held = append(t.held, *w.now(each))
		}
	}
	return false
}

func (w *World) matches(held []kernel.Square) bool {
	differs := func(t *tile) bool {
		if int(t.index) >= len(held) {
			return *w.now(t) != kernel.Square{}
		}
		return *w.now(t) != held[t.index]
	}
	// If any tile differs, one under a window most likely does.
	if len(w.windows) > 0 {
		if nw, ne, sw, se := w.windows[0].tiles(); differs(nw) || differs(ne) || differs(sw) || differs(se) {
			return false
		}
	}
	return !slices.ContainsFunc(w.tiles, differs)
}
