package engine

import (
	"slices"

	"lifezoo/engine/internal/kernel"
)

// cycle finds that a world repeats though it never falls asleep. At marks ever
// further apart it notes the pulse, a hash of one round's changes. When that
// pulse comes again it compares every cell with a copy, so a hash never decides.
type cycle struct {
	mark   int // the generation of the next mark
	pulse  uint64
	held   []kernel.Square // each tile at generation since; empty if there is no copy
	since  int
	period int
}

const (
	firstMark = 64
	// Before this generation marks are close together, to find short periods
	// soon, and cells are copied only once a pulse repeats.
	patientFrom = 4096
)

// Period returns a multiple of Round after which every cell is known to
// repeat, or 0, and a generation from which they do.
func (w *World) Period() (period, since int) {
	if w.Asleep() {
		return Round, w.cycle.since
	}
	return w.cycle.period, w.cycle.since
}

func (c *cycle) forget() { c.held, c.period = c.held[:0], 0 }

// followCycle is called when the pulse repeats or a mark is reached. It
// reports whether the period has just been found.
func (w *World) followCycle(pulse uint64) bool {
	c := &w.cycle
	switch {
	case c.period != 0:
	case pulse == c.pulse && len(c.held) > 0 && w.matchesHeld():
		c.period = w.generation - c.since
		return true
	case w.generation >= max(c.mark, patientFrom):
		c.pulse, c.mark = pulse, 2*w.generation
		w.hold()
	case w.generation >= c.mark:
		c.pulse, c.mark = pulse, min(w.generation+w.generation/4+firstMark, patientFrom)
		c.forget()
	case len(c.held) == 0:
		w.hold()
	}
	return false
}

func (w *World) hold() {
	c := &w.cycle
	c.held, c.since = c.held[:0], w.generation
	for _, t := range w.tiles {
		c.held = append(c.held, *w.now(t))
	}
}

func (w *World) matchesHeld() bool {
	same := func(t *tile) bool {
		if int(t.index) >= len(w.cycle.held) {
			return *w.now(t) == kernel.Square{}
		}
		return *w.now(t) == w.cycle.held[t.index]
	}
	// If any tile differs, one under a window most likely does.
	differs := func(t *tile) bool { return !same(t) }
	if len(w.windows) > 0 && slices.ContainsFunc(w.windows[0].tiles[:], differs) {
		return false
	}
	return !slices.ContainsFunc(w.tiles, differs)
}
