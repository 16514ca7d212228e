package engine

import (
	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
)

// Advance runs whole Rounds until the given generation. It stops early if the
// world falls asleep, is Disturbed, outgrows its Bounds or is first seen to have
// a Period. A world that is already asleep jumps there at once.
func (w *World) Advance(until int) {
	if w.Asleep() {
		w.generation = max(w.generation, until)
	}
	for w.generation < until {
		pulse := w.step(until-w.generation, plain)
		if w.stale && w.Asleep() {
			w.cycle.since = w.generation
			return
		}
		if w.cycle.sprung(pulse, w.generation) && w.followCycle(pulse) || w.disturbed || w.grownAt == w.generation-Round {
			return
		}
	}
}

// Run advances by any number of generations.
func (w *World) Run(generations int) {
	until := w.generation + generations - generations%Round
	for w.generation < until {
		if period, _ := w.Period(); period > 0 {
			w.generation += (until - w.generation) / period * period
		}
		w.disturbed = false
		w.Advance(until)
	}
	if rest := generations % Round; rest > 0 {
		// What repeats after a Round need not after less, nor the other way round.
		w.touchLive()
		w.step(rest, short)
		w.touchLive()
		w.edited()
	}
}

// Populations fills series with the population of p at each generation from 0
// on, using the world for its own ends. It gives up when goOn, which it asks
// every so often, returns false.
func (w *World) Populations(series []int, p pattern.Pattern, goOn func(population int) bool) bool {
	// Four runs a generation apart, each in whole rounds, let all that is settled sleep.
	for first := range min(Round, len(series)) {
		w.Load(p)
		w.Run(first)
		for t := first; t < len(series); t += Round {
			series[t] = w.Population()
			if t%256 == first && !goOn(series[t]) {
				return false
			}
			w.Run(Round)
		}
	}
	return true
}

// manner is a way of stepping windows.
type manner int

const (
	plain  manner = iota // a Round
	short                // fewer generations
	traced               // a Round that leaves a trail
)

// step is the hot loop. It steps every window once, or a lone one for up to
// the given generations, and notes whether the same windows will do again. It
// returns a hash of the last changes.
func (w *World) step(generations int, how manner) (pulse uint64) {
	if w.stale {
		w.plan()
	}
	windows, stride := w.windows, Round
	if how == short {
		stride = generations
	}
	switch round := w.stepper.Round; {
	case how != plain || w.universe.Grid.Bounded():
		for i := range windows {
			w.stepWithCare(&windows[i], stride, how)
		}
	case len(windows) == 1 && w.stepper.Stay != nil && generations > Round:
		w.stepAlone(&windows[0], w.generation+generations)
	default:
		for i := range windows {
			round(&windows[i].Window, w.current, w.work)
		}
	}
	var unserved, watched, idle uint64
	for i := range windows {
		v := &windows[i]
		unserved |= v.Changed & v.unserved
		watched |= v.Changed & v.watched
		own := v.Changed & v.own
		idle |= (own - 1) &^ own // the top bit is set only for 0
		pulse |= v.pulse()
	}
	w.generation += stride
	w.current ^= 1
	w.effort += len(w.windows)
	w.age++
	if w.seams != nil {
		w.copySeams()
	}
	if unserved|idle>>63 != 0 || w.age >= maxAge && len(w.windows) > 1 {
		w.stale = true
		if pulse == 0 {
			w.dropWindows()
		}
	}
	if watched != 0 {
		w.disturbed = true
	}
	return pulse
}

// stepAlone steps a world's only window, and leaves step to count the last
// round: the first after which Advance has something to do. Nothing else writes
// to the window's halo, so until then it need not go back to the tiles.
func (w *World) stepAlone(v *window, until int) {
	stop := v.unserved | v.watched
	if w.disturbed || w.grownAt == w.generation {
		until = w.generation
	}
	w.stepper.Enter(&v.Window, w.current, w.work)
	for {
		w.stepper.Stay(&v.Window, w.work)
		next := w.generation + Round
		if v.Changed&stop != 0 || v.Changed == 0 || next >= until || w.cycle.sprung(v.pulse(), next) {
			break
		}
		w.generation = next
		w.effort++
	}
	w.stepper.Leave(&v.Window, w.current^1, w.work)
}

// stepWithCare is for short steps, trails and the edges of grids.
func (w *World) stepWithCare(v *window, generations int, how manner) {
	k, work := w.kernel, w.work
	grid, atEdge := w.gridIn(v)
	if how == plain && !atEdge {
		w.stepper.Round(&v.Window, w.current, work)
		return
	}
	if how == traced {
		if round := w.stepper.TracedRound; round != nil && !atEdge {
			round(&v.Window, w.current, work)
			return
		}
		work.Seen = kernel.Square{}
	}
	k.Gather(&v.Window, w.current, work)
	if g := w.universe.Grid; g.Bounded() && !g.Wrap {
		w.fill(&work.Open, grid)
	}
	w.stepper.Trace(work, generations)
	if atEdge && w.universe.Grid.Wrap {
		// The margin evolves only so that the grid can; copySeams sets it.
		var own kernel.Square
		w.fill(&own, grid)
		for i, mask := range &own {
			work.State[i] = work.State[i]&mask | work.Before[i]&^mask
		}
	}
	k.Scatter(&v.Window, w.current^1, work)
	if how == traced {
		k.AddTrail(&v.Window, work)
	}
}
