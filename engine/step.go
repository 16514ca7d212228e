package engine

import (
	"math/bits"

	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
)

// Advance runs whole Rounds until the given generation. It stops early if the
// world falls asleep, is Disturbed or is first seen to have a Period. A world
// that is already asleep jumps there at once.
func (w *World) Advance(until int) {
	if w.Asleep() {
		w.generation = max(w.generation, until)
	}
	for w.generation < until {
		pulse := w.step(w.round, Round)
		if pulse == w.cycle.pulse || w.generation >= w.cycle.mark {
			if w.followCycle(pulse) {
				return
			}
		}
		if w.Asleep() {
			w.cycle.since = w.generation
			return
		}
		if w.disturbed {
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
		w.wakeAll()
		w.step(w.traceOf(rest), rest)
		w.edited()
		w.wakeAll()
	}
}

// Populations runs the given number of generations one by one, and appends the
// population after each to series.
func (w *World) Populations(series []int, generations int) []int {
	// At this pace a tile sleeps only while nothing near it changes at all.
	one := w.traceOf(1)
	w.wakeAll()
	for range generations {
		w.step(one, 1)
		series = append(series, w.Population())
	}
	w.edited()
	w.wakeAll()
	return series
}

func (w *World) traceOf(generations int) stepFunc {
	trace := w.stepper.Trace
	return func(t *kernel.Tile, from int, work *kernel.Work) { trace(t, from, work, generations) }
}

// innerTiles are those of a page whose eight neighbours are on the same page.
const innerTiles = 0x007e7e7e7e7e7e00

// step is the hot loop. It steps each awake tile, and wakes for the next round
// the tiles within reach of what changed. It returns a hash of the changes.
func (w *World) step(stepTile stepFunc, generations int) (pulse uint64) {
	for _, pg := range w.awake {
		var waking uint64
		for todo := pg.awake; todo != 0; todo &= todo - 1 {
			i := uint(bits.TrailingZeros64(todo)) & 63
			t := pg.tiles[i]
			stepTile(&t.Tile, w.current, w.work)
			all, top, bottom := w.work.Changes(w.lanes)
			t.changed = all
			pulse += all * uint64(2*t.index+1)
			reach := reachOf(top) | reachOf(all)<<8 | reachOf(bottom)<<16
			if innerTiles>>i&uint64(1) != 0 {
				waking |= reach << ((i - 9) & 63)
			} else {
				w.wakeNext(t, reach)
			}
		}
		pg.uncounted |= pg.awake
		w.effort += bits.OnesCount64(pg.awake)
		w.markWaking(pg, waking)
	}
	w.generation += generations
	w.current ^= 1
	if w.seams != nil {
		w.copySeams()
	}
	for _, pg := range w.awake {
		pg.awake = 0
	}
	w.awake, w.waking = w.waking, w.awake[:0]
	for _, pg := range w.awake {
		pg.awake, pg.waking = pg.waking, 0
		if pg.awake&(^pg.present|pg.watched) != 0 {
			w.prepare(pg)
		}
	}
	return pulse
}

// reachOf returns which of three tiles side by side can be affected by
// changes in the given columns of the middle one: bits 0, 1 and 2.
func reachOf(changed uint64) uint64 {
	const (
		westBand = (1<<kernel.Halo - 1) << kernel.Halo
		eastBand = (1<<kernel.Halo - 1) << kernel.Side
	)
	// No bit of the halo is set, so a negated value has its top bit set unless it is zero.
	return -(changed&westBand)>>63 | -changed>>63<<1 | -(changed&eastBand)>>63<<2
}

// wakeNext wakes tiles around t for the next round. reach holds them as a page would.
func (w *World) wakeNext(t *tile, reach uint64) {
	for ; reach != 0; reach &= reach - 1 {
		i := bits.TrailingZeros64(reach)
		at := t.at.Add(pattern.Cell{X: i&7 - 1, Y: i>>3 - 1})
		pg := t.page
		if at.X>>3 != pg.at.X || at.Y>>3 != pg.at.Y {
			pg = w.needPage(at)
		}
		w.markWaking(pg, 1<<bitOf(at))
	}
}

func (w *World) markWaking(pg *page, set uint64) {
	if pg.waking == 0 && set != 0 {
		w.waking = append(w.waking, pg)
	}
	pg.waking |= set
}

// prepare makes the awake tiles of a page that do not exist yet, and notices watched ones.
func (w *World) prepare(pg *page) {
	if w.universe.Grid.Bounded() {
		pg.awake &= pg.present
	}
	for missing := pg.awake &^ pg.present; missing != 0; missing &= missing - 1 {
		i := bits.TrailingZeros64(missing)
		w.addTile(pg.at.Times(8).Add(pattern.Cell{X: i & 7, Y: i >> 3}))
	}
	w.disturbed = w.disturbed || pg.awake&pg.watched != 0
}

// wake has a tile stepped in the coming round.
func (w *World) wake(at pattern.Cell) {
	pg := w.needPage(at)
	if pg.awake>>bitOf(at)&1 != 0 || w.universe.Grid.Bounded() && pg.present>>bitOf(at)&1 == 0 {
		return
	}
	if pg.awake == 0 {
		w.awake = append(w.awake, pg)
	}
	pg.awake |= 1 << bitOf(at)
	pg.uncounted |= pg.awake
	w.prepare(pg)
}

// wakeNear wakes the tiles that an edit inside b can affect.
func (w *World) wakeNear(b pattern.Box) {
	for at := range w.tilesOf(b.Grow(kernel.Halo)).Cells() {
		w.wake(at)
	}
}

func (w *World) wakeAll() {
	for _, t := range w.tiles {
		if t.page.awake == 0 {
			w.awake = append(w.awake, t.page)
		}
		t.page.awake = t.page.present
	}
}
