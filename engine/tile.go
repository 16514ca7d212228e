package engine

import (
	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
)

// tile stores 64x64 cells. Layers 0 and 1 take turns to hold this generation
// and the last; they differ only in blocks that are about to be stepped.
type tile struct {
	kernel.Tile
	at         pattern.Cell // in tiles
	own        pattern.Box  // the cells that are on the grid
	index      int32        // in World.tiles
	population int32
	stepped    int32 // World.effort when a window last lay over it, on a torus
	uncounted  bool  // it is in World.uncounted
}

const trailLayer = kernel.TrailLayer

var wholeTile = pattern.Box{Max: pattern.Cell{X: kernel.Span, Y: kernel.Span}}

// corner returns the top left cell of a tile.
func (w *World) corner(at pattern.Cell) pattern.Cell { return w.origin.Add(at.Times(kernel.Span)) }

// tileOf returns the position of the tile that holds a cell.
func (w *World) tileOf(c pattern.Cell) pattern.Cell {
	return pattern.Cell{X: (c.X - w.origin.X) >> 6, Y: (c.Y - w.origin.Y) >> 6}
}

// tilesOf returns the positions of the tiles that a box overlaps.
func (w *World) tilesOf(b pattern.Box) pattern.Box {
	return pattern.Box{Min: w.tileOf(b.Min), Max: w.tileOf(b.Max.Add(pattern.Cell{X: kernel.Span - 1, Y: kernel.Span - 1}))}
}

func inHome(at pattern.Cell) bool { return uint(at.X|at.Y) < frameTiles }

// findTile returns the tile at a position, or nil.
func (w *World) findTile(at pattern.Cell) *tile {
	if inHome(at) {
		return w.home.tiles[(at.Y*frameTiles+at.X)&63]
	}
	return w.farTiles[at]
}

// needTile returns the tile at a position, making it if need be.
func (w *World) needTile(at pattern.Cell) *tile {
	if t := w.findTile(at); t != nil {
		return t
	}
	if len(w.spareTiles) == 0 {
		// Go aligns an allocation over 32 kB, and a tile is a whole number of cache lines.
		slab := make([]tile, 24)
		for i := range slab {
			slab[i].own = wholeTile // a new page that is read before it is written faults twice
			w.spareTiles = append(w.spareTiles, &slab[i])
		}
	}
	t := w.spareTiles[len(w.spareTiles)-1]
	w.spareTiles = w.spareTiles[:len(w.spareTiles)-1]
	t.at, t.index, t.own = at, int32(len(w.tiles)), wholeTile
	if g := w.universe.Grid; g.Bounded() {
		if t.own = g.Box().Shift(w.corner(at).Times(-1)).Intersect(wholeTile); t.own.Empty() {
			t.own = pattern.Box{}
		}
	}
	w.tiles = append(w.tiles, t)
	if inHome(at) {
		w.home.tiles[at.Y*frameTiles+at.X] = t
	} else {
		w.farTiles[at] = t
	}
	if !w.extent.Has(at) {
		w.extent, w.grownAt = w.extent.Union(at.Box()), w.generation
	}
	return t
}

// parts yields each tile that b overlaps, and the overlap in the tile's coordinates.
func (w *World) parts(b pattern.Box) func(yield func(*tile, pattern.Box) bool) {
	return func(yield func(*tile, pattern.Box) bool) {
		for at := range w.tilesOf(b).Intersect(w.extent).Cells() {
			if t := w.findTile(at); t != nil && !yield(t, b.Shift(w.corner(at).Times(-1)).Intersect(wholeTile)) {
				return
			}
		}
	}
}

// row returns the word that holds row y of a square.
func (w *World) row(square *kernel.Square, y int) *uint64 { return &square[w.slots[y&63]&63] }

// now returns the layer of a tile that holds this generation.
func (w *World) now(t *tile) *kernel.Square { return &t.Tile[w.current&1] }

// fill sets just the cells of b, whose rows may wrap round.
func (w *World) fill(square *kernel.Square, b pattern.Box) {
	*square = kernel.Square{}
	for y, across := b.Min.Y, columns(b); y < b.Max.Y; y++ {
		*w.row(square, y) = across
	}
}
