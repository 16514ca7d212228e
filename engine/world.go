package engine

import (
	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// Round is the number of generations that a world advances at a time.
const Round = kernel.Halo

// World is a universe with cells in it. The cells are stored in fixed tiles,
// and stepped in windows that are laid wherever something differs from one
// Round before. So anything of period 1, 2 or 4 costs nothing.
//
// A World is for one goroutine, and is meant to be cleared and used again.
type World struct {
	universe rule.Universe
	kernel   *kernel.Kernel
	stepper  kernel.Stepper
	work     *kernel.Work
	slots    [2 * kernel.Span]uint8 // the kernel's, twice over

	generation int
	effort     int
	current    int          // which layer of the tiles holds this generation
	origin     pattern.Cell // the top left cell of tile (0, 0)

	tiles, spareTiles []*tile
	farTiles          map[pattern.Cell]*tile // those that home does not hold
	extent            pattern.Box            // of the tiles, in tiles

	home       page // page (0, 0), which is all that most soups need
	farPages   map[pattern.Cell]*page
	sparePages []*page

	windows []window
	marked  []*page // with changes that no window has been laid over yet
	stale   bool    // the windows must be laid anew before the next round
	age     int     // rounds since they were

	counting   bool    // Population has been called
	population int     // as it last was
	uncounted  []*tile // those that may have changed since

	watched   []*page
	disturbed bool
	grownAt   int
	cycle     cycle
	seams     []seam
	overLive  []window // those with which a Trace began
}

// New returns an empty world.
func New(k Kernel, u rule.Universe) *World {
	w := &World{universe: u, kernel: k.get(), farTiles: map[pattern.Cell]*tile{}, farPages: map[pattern.Cell]*page{}}
	w.stepper, w.work = w.kernel.For(u.Rule)
	copy(w.slots[copy(w.slots[:], w.kernel.Slots[:]):], w.kernel.Slots[:])
	w.fill(&w.work.Open, wholeTile)
	if u.Grid.Bounded() {
		w.layOutGrid()
	}
	w.Clear(pattern.Cell{})
	return w
}

// Clear kills every cell and goes back to generation 0. The plane is fastest around centre.
func (w *World) Clear(centre pattern.Cell) {
	w.Unwatch()
	w.dropWindows()
	for _, pg := range w.marked {
		pg.changed = blocks{}
	}
	w.marked, w.stale = w.marked[:0], false
	w.generation, w.current, w.effort, w.grownAt = 0, 0, 0, 0
	w.cycle.reset()
	w.counting, w.population, w.uncounted = false, 0, w.uncounted[:0]
	for _, t := range w.tiles {
		clear(t.Tile[:trailLayer])
		t.population, t.uncounted = 0, false
	}
	if w.universe.Grid.Bounded() {
		return
	}
	w.origin = centre.Sub(pattern.Cell{X: frameSide / 2, Y: frameSide / 2})
	w.spareTiles, w.tiles, w.extent = append(w.spareTiles, w.tiles...), w.tiles[:0], pattern.Box{}
	w.home.tiles, w.home.ready, w.home.near = [64]*tile{}, 0, [9]*page{}
	if len(w.farPages)+len(w.farTiles) > 0 {
		for _, pg := range w.farPages {
			w.sparePages = append(w.sparePages, pg)
		}
		clear(w.farPages)
		clear(w.farTiles)
	}
}

// Load makes p the world's generation 0. On a bounded grid p must lie within it.
func (w *World) Load(p pattern.Pattern) {
	w.Clear(p.Box().Centre())
	w.Put(p)
}

// Generation is the number of generations since the world was cleared.
func (w *World) Generation() int { return w.generation }

// Asleep reports whether every cell is known to repeat after a Round.
func (w *World) Asleep() bool { return len(w.windows)+len(w.marked) == 0 }

// Bounds returns a box that holds every live cell, and grows only in a Round after which Advance stops.
func (w *World) Bounds() pattern.Box {
	return pattern.Box{Min: w.corner(w.extent.Min), Max: w.corner(w.extent.Max)}
}

// GrownAt is the generation at which Bounds last grew.
func (w *World) GrownAt() int { return w.grownAt }

// Effort is the number of windows stepped since the world was cleared.
func (w *World) Effort() int { return w.effort }

// Tiles is the number of tiles in use. Each is 64x64 cells and takes 1.6 kB.
func (w *World) Tiles() int { return len(w.tiles) }
