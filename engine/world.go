package engine

import (
	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// Round is the number of generations that a world advances at a time.
const Round = kernel.Halo

// World is a universe with cells in it, cut into tiles of 56x56. A tile is
// stepped only while it is awake: while something within a Round's reach of
// it differs from one Round before. So anything of period 1, 2 or 4 costs nothing.
//
// A World is for one goroutine, and is meant to be cleared and used again.
type World struct {
	universe          rule.Universe
	stepper           kernel.Stepper
	work              *kernel.Work
	lanes             int
	slots             [kernel.Span]uint8
	round, traceRound stepFunc

	generation int
	effort     int
	current    int          // which of each tile's two windows holds this generation
	origin     pattern.Cell // the top left cell of tile (0, 0)

	home          page // page (0, 0), which is all that most soups need
	pages         map[pattern.Cell]*page
	awake, waking []*page
	tiles, spare  []*tile
	sparePages    []*page
	extent        pattern.Box // of the tiles, in tiles

	void           *kernel.Tile // stands in for every tile that does not exist
	interior, open *kernel.Window
	seams          []seam

	watched   []*page
	disturbed bool
	cycle     cycle
	flood     []floodCell
}

type stepFunc func(t *kernel.Tile, from int, w *kernel.Work)

// New returns an empty world.
func New(k Kernel, u rule.Universe) *World {
	chosen := k.get()
	w := &World{universe: u, lanes: chosen.Lanes, slots: chosen.Slots(), pages: map[pattern.Cell]*page{}}
	w.stepper, w.work = chosen.For(u.Rule)
	w.void = &w.allocate().Tile
	w.interior, w.open = w.mask(interior), w.mask(interior.Grow(kernel.Halo))
	if w.round, w.traceRound = w.stepper.Round, w.traceOf(Round); w.round == nil {
		w.round = w.traceRound
	}
	if u.Grid.Bounded() {
		w.layOutGrid()
	}
	w.Clear(pattern.Cell{})
	return w
}

// Clear kills every cell and goes back to generation 0. The plane is fastest around centre.
func (w *World) Clear(centre pattern.Cell) {
	for _, pg := range w.awake {
		pg.awake = 0
	}
	w.awake = w.awake[:0]
	w.Unwatch()
	w.generation, w.current, w.effort = 0, 0, 0
	w.cycle = cycle{held: w.cycle.held[:0], mark: firstMark}
	for _, t := range w.tiles {
		t.Cells, t.changed, t.population = [2]kernel.Window{}, 0, 0
	}
	if w.universe.Grid.Bounded() {
		return
	}
	const toCentre = 3*kernel.Side + kernel.Side/2
	w.origin = centre.Sub(pattern.Cell{X: toCentre, Y: toCentre})
	w.spare, w.tiles, w.extent = append(w.spare, w.tiles...), w.tiles[:0], pattern.Box{}
	w.home.present = 0
	if len(w.pages) > 0 {
		for _, pg := range w.pages {
			w.sparePages = append(w.sparePages, pg)
		}
		clear(w.pages)
	}
}

// Load makes p the world's generation 0. On a bounded grid p must lie within it.
func (w *World) Load(p pattern.Pattern) {
	w.Clear(p.Box().Centre())
	w.Put(p)
}

// Generation is the number of generations since the world was cleared.
func (w *World) Generation() int { return w.generation }

// Asleep reports whether every cell repeats after a Round.
func (w *World) Asleep() bool { return len(w.awake) == 0 }

// Bounds returns a box that holds every live cell, and stays put until the world is Disturbed.
func (w *World) Bounds() pattern.Box {
	return pattern.Box{Min: w.corner(w.extent.Min), Max: w.corner(w.extent.Max)}
}

// Effort is the number of times that a tile was stepped since the world was cleared.
func (w *World) Effort() int { return w.effort }

// Tiles is the number of tiles in use, each about 1.7 kB.
func (w *World) Tiles() int { return len(w.tiles) }
