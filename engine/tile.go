package engine

import (
	"math/bits"

	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
)

// tile is a kernel's tile with its place in the world. Every tile within a
// Halo of a live cell exists.
type tile struct {
	kernel.Tile
	page       *page
	at         pattern.Cell // in tiles
	index      int32        // in World.tiles
	population int32        // when last counted
	changed    uint64       // the columns that its last step changed
	rows       uint64       // those that hold some trail
	_          [56]byte     // up to a whole number of cache lines
}

// interior is a tile's own cells, in the coordinates of its window.
var interior = pattern.Box{Max: pattern.Cell{X: kernel.Span, Y: kernel.Span}}.Grow(-kernel.Halo)

// page is 8x8 tiles, so that a set of them is one word: bit 8y+x.
type page struct {
	present   uint64
	awake     uint64 // to be stepped in the coming round
	waking    uint64 // and in the one after
	uncounted uint64 // stepped since their population was counted
	watched   uint64
	at        pattern.Cell // in pages
	tiles     [64]*tile
}

func bitOf(at pattern.Cell) uint { return uint(at.Y&7<<3 | at.X&7) }

// lowest returns the tile of the lowest bit in set.
func (pg *page) lowest(set uint64) *tile { return pg.tiles[bits.TrailingZeros64(set)&63] }

// corner returns the top left cell of a tile.
func (w *World) corner(at pattern.Cell) pattern.Cell { return w.origin.Add(at.Times(kernel.Side)) }

// windowCorner returns the cell at bit 0 of row 0 of a tile's window.
func (w *World) windowCorner(at pattern.Cell) pattern.Cell { return w.corner(at).Sub(interior.Min) }

// tileOf returns the position of the tile that holds a cell.
func (w *World) tileOf(c pattern.Cell) pattern.Cell {
	floor := func(n int) int { return (n - n>>63&(kernel.Side-1)) / kernel.Side }
	return pattern.Cell{X: floor(c.X - w.origin.X), Y: floor(c.Y - w.origin.Y)}
}

// tilesOf returns the positions of the tiles that a box overlaps.
func (w *World) tilesOf(b pattern.Box) pattern.Box {
	one := pattern.Cell{X: 1, Y: 1}
	return pattern.Box{Min: w.tileOf(b.Min), Max: w.tileOf(b.Max.Sub(one)).Add(one)}
}

// findPage returns the page of a tile position, or nil.
func (w *World) findPage(at pattern.Cell) *page {
	if uint(at.X|at.Y) < 8 {
		return &w.home
	}
	return w.pages[pattern.Cell{X: at.X >> 3, Y: at.Y >> 3}]
}

func (w *World) needPage(at pattern.Cell) *page {
	pg := w.findPage(at)
	if pg == nil {
		if n := len(w.sparePages); n > 0 {
			pg, w.sparePages = w.sparePages[n-1], w.sparePages[:n-1]
			pg.present = 0
		} else {
			pg = new(page)
		}
		pg.at = pattern.Cell{X: at.X >> 3, Y: at.Y >> 3}
		w.pages[pg.at] = pg
	}
	return pg
}

// findTile returns the tile at a position, or nil.
func (w *World) findTile(at pattern.Cell) *tile {
	if pg := w.findPage(at); pg != nil && pg.present>>bitOf(at)&1 != 0 {
		return pg.tiles[bitOf(at)]
	}
	return nil
}

// addTile makes the empty tile at a position and links it to those around.
func (w *World) addTile(at pattern.Cell) *tile {
	t, pg := w.allocate(), w.needPage(at)
	t.page, t.at, t.index, t.Own, t.Open = pg, at, int32(len(w.tiles)), w.interior, w.open
	pg.tiles[bitOf(at)] = t
	pg.present |= 1 << bitOf(at)
	w.tiles = append(w.tiles, t)
	for i, offset := range around {
		t.Near[i] = w.void
		if other := w.findTile(at.Add(offset)); other != nil {
			t.Near[i], other.Near[8-i] = &other.Tile, &t.Tile
		}
	}
	if !w.extent.Has(at) {
		w.extent, w.disturbed = w.extent.Union(at.Box()), true
	}
	return t
}

// around holds the offsets of Tile.Near.
var around = func() (offsets [9]pattern.Cell) {
	for i := range offsets {
		offsets[i] = pattern.Cell{X: i%3 - 1, Y: i/3 - 1}
	}
	return offsets
}()

func (w *World) allocate() *tile {
	if len(w.spare) == 0 {
		// Go aligns an allocation over 32 kB, and a tile is a whole number of cache lines.
		slab := make([]tile, 24)
		for i := range slab {
			w.spare = append(w.spare, &slab[i])
		}
	}
	t := w.spare[len(w.spare)-1]
	w.spare = w.spare[:len(w.spare)-1]
	return t
}

// columns returns the bits of a box's columns, which must lie within a window.
func columns(b pattern.Box) uint64 { return (1<<uint(b.Width()) - 1) << (uint(b.Min.X) & 63) }

// row returns the word that holds row y of a window.
func (w *World) row(window *kernel.Window, y int) *uint64 { return &window[w.slots[y&63]&63] }

// mask returns a window with the cells of b set.
func (w *World) mask(b pattern.Box) *kernel.Window {
	window := new(kernel.Window)
	if b = b.Intersect(interior.Grow(kernel.Halo)); !b.Empty() {
		for y := b.Min.Y; y < b.Max.Y; y++ {
			*w.row(window, y) = columns(b)
		}
	}
	return window
}
