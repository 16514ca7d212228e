package engine

import (
	"math/bits"

	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
)

// A page is where windows are planned. It owns 6x6 tiles, and its frame takes
// in the ring of tiles around them, so that its windows may overhang.
const (
	frameTiles  = 8
	frameSide   = frameTiles * kernel.Span // in cells
	pageTiles   = frameTiles - 2
	tileBlocks  = kernel.Span / kernel.Block
	pageBlocks  = pageTiles * tileBlocks
	frameBlocks = frameTiles * tileBlocks
)

// blocks is a set of the 64x64 blocks of a frame.
type blocks struct {
	rows [frameBlocks]uint64
	used uint64 // at least the rows that are not empty
}

// add adds 8x8 blocks, given as a Board, with their top left at a place.
func (s *blocks) add(at pattern.Cell, b pattern.Board) {
	s.used |= kernel.LiveBytes(b) << (uint(at.Y) & 63)
	rows, mask := (*[8]uint64)(s.rows[at.Y:]), uint64(0xff)<<(uint(at.X)&63)
	b = bits.RotateLeft64(b, at.X)
	// Here and elsewhere rows are spelt out, since Go would not unroll a loop.
	rows[0] |= b & mask
	rows[1] |= bits.RotateLeft64(b, -8) & mask
	rows[2] |= bits.RotateLeft64(b, -16) & mask
	rows[3] |= bits.RotateLeft64(b, -24) & mask
	rows[4] |= bits.RotateLeft64(b, -32) & mask
	rows[5] |= bits.RotateLeft64(b, -40) & mask
	rows[6] |= bits.RotateLeft64(b, -48) & mask
	rows[7] |= bits.RotateLeft64(b, -56) & mask
}

// board returns the 8x8 blocks with their top left at a place.
func (s *blocks) board(at pattern.Cell) pattern.Board {
	rows, mask := (*[8]uint64)(s.rows[at.Y:]), uint64(0xff)<<(uint(at.X)&63)
	row := func(y int) uint64 { return bits.RotateLeft64(rows[y]&mask, 8*y) }
	return bits.RotateLeft64(row(0)|row(1)|row(2)|row(3)|row(4)|row(5)|row(6)|row(7), -at.X)
}

func (s *blocks) addBox(b pattern.Box) {
	for y, across := b.Min.Y, columns(b); y < b.Max.Y; y++ {
		s.rows[y&63] |= across
	}
	s.used |= run(b.Min.Y, b.Max.Y)
}

type page struct {
	changed blocks // since the windows were laid; they must be stepped
	watched blocks
	at      pattern.Cell // in pages
	tiles   [frameTiles * frameTiles]*tile
	ready   uint64   // the tiles that are known to be there, with those east, south and south-east of them
	near    [9]*page // those around it that it has needed, in reading order

	first, last int  // its part of World.windows
	overhangs   bool // changed may hold blocks that other pages own
}

// blocksOf returns the blocks that a box of cells overlaps, in home's frame.
func (w *World) blocksOf(b pattern.Box) pattern.Box {
	b = b.Shift(pattern.Cell{X: -kernel.Halo}.Sub(w.origin))
	return pattern.Box{
		Min: pattern.Cell{X: b.Min.X >> 3, Y: b.Min.Y >> 3},
		Max: pattern.Cell{X: (b.Max.X + kernel.Block - 1) >> 3, Y: (b.Max.Y + kernel.Block - 1) >> 3},
	}
}

// blockCorner returns the top left cell of a block in a page's frame.
func (w *World) blockCorner(pg *page, block pattern.Cell) pattern.Cell {
	return w.origin.Add(pg.at.Times(pageBlocks).Add(block).Times(kernel.Block)).Add(pattern.Cell{X: kernel.Halo})
}

// pageOf returns the position of the page that owns a block of home's frame.
func pageOf(block pattern.Cell) pattern.Cell {
	floor := func(n int) int { return (n - n>>63&(pageBlocks-1)) / pageBlocks }
	return pattern.Cell{X: floor(block.X - tileBlocks), Y: floor(block.Y - tileBlocks)}
}

// pagesOf returns the positions of the pages that own some blocks of home's frame.
func pagesOf(b pattern.Box) pattern.Box {
	one := pattern.Cell{X: 1, Y: 1}
	return pattern.Box{Min: pageOf(b.Min), Max: pageOf(b.Max.Sub(one)).Add(one)}
}

var (
	wholeFrame = pattern.Box{Max: pattern.Cell{X: frameBlocks, Y: frameBlocks}}
	ownBlocks  = wholeFrame.Grow(-tileBlocks)
)

// inFrame takes blocks from home's frame to the page's.
func (pg *page) inFrame(b pattern.Box) pattern.Box { return b.Shift(pg.at.Times(-pageBlocks)) }

func (w *World) findPage(at pattern.Cell) *page {
	if at == (pattern.Cell{}) {
		return &w.home
	}
	return w.farPages[at]
}

func (w *World) needPage(at pattern.Cell) *page {
	pg := w.findPage(at)
	if pg == nil {
		if n := len(w.sparePages); n > 0 {
			pg, w.sparePages = w.sparePages[n-1], w.sparePages[:n-1]
		} else {
			pg = new(page)
		}
		*pg = page{at: at}
		w.farPages[at], w.disturbed = pg, true // it knows of no watch
	}
	return pg
}

// mark must be called before adding something to a page's changes.
func (w *World) mark(pg *page) *blocks {
	if pg.changed.used == 0 {
		w.marked = append(w.marked, pg)
	}
	w.stale = true
	return &pg.changed
}

// touch marks the blocks of a box of cells as changed.
func (w *World) touch(b pattern.Box) {
	b = w.blocksOf(b)
	for at := range pagesOf(b).Cells() {
		pg := w.needPage(at)
		w.mark(pg).addBox(pg.inFrame(b).Intersect(ownBlocks))
	}
}

// touchLive marks every block that holds a live cell.
func (w *World) touchLive() {
	for _, t := range w.tiles {
		// The first Halo columns of a tile are in blocks of the tile before.
		var first, rest pattern.Board
		cells := w.now(t)
		for y := range tileBlocks {
			live := anyOf(cells, (*[8]uint8)(w.slots[y*kernel.Block:]))
			first |= -(live & (1<<kernel.Halo - 1)) >> 63 << (8*y + 7)
			rest |= kernel.LiveBytes(live>>kernel.Halo) << (8 * y)
		}
		if first|rest != 0 {
			corner := t.at.Times(tileBlocks)
			pg := w.needPage(pageOf(corner))
			corner = pg.inFrame(corner.Box()).Min
			w.mark(pg).add(corner, rest)
			pg.changed.add(corner.Sub(pattern.Cell{X: tileBlocks}), first)
			pg.overhangs = pg.overhangs || corner.X == tileBlocks
		}
	}
}

// handOver moves the changes in a page's overhang to the pages that own them.
func (w *World) handOver(pg *page) {
	pg.overhangs = false
	strips := [3]uint64{run(0, ownBlocks.Min.X), columns(ownBlocks), run(ownBlocks.Max.X, frameBlocks)}
	for used := pg.changed.used; used != 0; used &= used - 1 {
		y := bits.TrailingZeros64(used)
		dy := (y+pageBlocks-tileBlocks)/pageBlocks - 1
		for i, strip := range strips {
			moved, dx := pg.changed.rows[y]&strip, i-1
			if moved == 0 || dx == 0 && dy == 0 {
				continue
			}
			near := &pg.near[3*dy+dx+4]
			if *near == nil {
				*near = w.needPage(pg.at.Add(pattern.Cell{X: dx, Y: dy}))
			}
			pg.changed.rows[y] ^= moved
			to, row := w.mark(*near), y-dy*pageBlocks
			to.rows[row] |= bits.RotateLeft64(moved, -dx*pageBlocks)
			to.used |= 1 << row
		}
	}
}
