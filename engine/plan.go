package engine

import (
	"math/bits"
	"slices"

	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
)

// window is 8x8 blocks that are stepped together. A change can reach half a
// block in a round, and a window keeps all but its outer half block, so it
// serves the changes in its central 6x6.
//
// Its sets of blocks are Boards whose rows are rotated as in kernel.Window.Changed.
type window struct {
	kernel.Window
	unserved pattern.Board // by this window or any other of the page
	watched  pattern.Board
	own      pattern.Board // the central blocks that no earlier window serves
	turn     int           // rotates a set to the same place whichever window holds it
	page     *page
	at       pattern.Cell // in the page's frame
}

const (
	served        = 6
	centralBlocks = 0x007e7e7e7e7e7e00
	// After this many rounds the windows are laid anew, in case fewer would do.
	maxAge = 8
)

// upright turns a window's set into a Board with the top row first; rotated turns it back.
func (v *window) upright(set pattern.Board) pattern.Board { return bits.RotateLeft64(set, -8*v.at.Y) }
func (v *window) rotated(set pattern.Board) pattern.Board { return bits.RotateLeft64(set, 8*v.at.Y) }

// pulse is a hash of the window's changes that does not depend on where it was laid.
func (v *window) pulse() uint64 { return bits.RotateLeft64(v.Changed, v.turn) }

// plan lays windows over every block that the last round or an edit changed.
func (w *World) plan() {
	for i := range w.windows {
		v := &w.windows[i]
		w.markChanges(v, v.Changed)
		v.page.first, v.page.last = 0, 0
	}
	w.windows = w.windows[:0]
	for _, pg := range w.marked {
		if pg.overhangs {
			w.handOver(pg)
		}
	}
	for _, pg := range w.marked {
		pg.first = len(w.windows)
		w.cover(pg)
		pg.last = len(w.windows)
	}
	w.marked, w.stale, w.age = w.marked[:0], false, 0
	if w.counting {
		w.recountWindows()
	}
}

// markChanges moves some of a window's changes to its page.
func (w *World) markChanges(v *window, set pattern.Board) {
	if set == 0 {
		return
	}
	v.Changed ^= set
	w.mark(v.page).add(v.at, v.upright(set))
	if uint(v.at.X-tileBlocks) > pageBlocks-8 || uint(v.at.Y-tileBlocks) > pageBlocks-8 {
		v.page.overhangs = true
	}
}

func (w *World) dropWindows() {
	for i := range w.windows {
		w.windows[i].page.first, w.windows[i].page.last = 0, 0
	}
	w.windows = w.windows[:0]
}

// cover serves a page's changes greedily from the top. Each window is centred
// on its changes, so that it can stay for some rounds.
func (w *World) cover(pg *page) {
	for used := pg.changed.used; used != 0; {
		y := bits.TrailingZeros64(used)
		if pg.changed.rows[y&63] == 0 {
			used &= used - 1
			continue
		}
		rows := (*[served]uint64)(pg.changed.rows[y:])
		band := rows[0] | rows[1] | rows[2] | rows[3] | rows[4] | rows[5]
		// Take what can be taken with the first block: of the band if that
		// finishes it on the right, or else of the top row. Then go as far left as helps.
		const six = 1<<served - 1
		first := bits.TrailingZeros64(rows[0]) & 63
		needed, wanted := rows[0]>>first, band>>first
		if wanted&(six<<served) == 0 {
			needed = wanted
		}
		x := (first + bits.Len8(uint8(needed&six)) - served) & 63
		x += bits.TrailingZeros8(uint8(band >> x))
		taken := uint64(six) << (x & 63)
		down := push(push(push(push(push(0, rows[5]&taken), rows[4]&taken), rows[3]&taken), rows[2]&taken), rows[1]&taken)
		width, height := bits.Len8(uint8(band>>(x&63)&six)), 1+bits.Len8(uint8(down))
		take := func(left uint64, i int) uint64 {
			rows[i] &^= taken
			return push(left, rows[i])
		}
		left := take(take(take(take(take(take(0, 5), 4), 3), 2), 1), 0)
		used = used&^(six<<(y&63)) | left<<(y&63)
		w.lay(pg, pattern.Cell{X: x - 1 - (served-width)>>1, Y: y - 1 - (served-height)>>1})
	}
	pg.changed.used = 0
}

// lay adds a window with its top left block at a place in a page's frame.
func (w *World) lay(pg *page, at pattern.Cell) {
	first := firstTile(at)
	if pg.ready>>first&1 == 0 {
		w.makeReady(pg, first)
	}
	n := len(w.windows)
	if n == cap(w.windows) {
		w.windows = slices.Grow(w.windows, 1)
	}
	earlier := w.windows[pg.first:]
	w.windows = w.windows[:n+1]
	v := &w.windows[n]
	tiles := (*[frameTiles + 2]*tile)(pg.tiles[first:])
	v.Tiles = [4]*kernel.Tile{&tiles[0].Tile, &tiles[1].Tile, &tiles[frameTiles].Tile, &tiles[frameTiles+1].Tile}
	v.page, v.at, v.turn, v.Changed, v.watched = pg, at, pg.at.X*pageBlocks+at.X, 0, 0
	w.kernel.Place(&v.Window, at.X, at.Y)

	// Windows come roughly from the top down, so the loop need not go far back.
	var shared pattern.Board
	for i := len(earlier) - 1; i >= 0 && earlier[i].at.Y > at.Y-9; i-- {
		other := &earlier[i]
		apart := other.at.Sub(at)
		shared |= centralAt(apart.X, apart.Y)
		other.unserved &^= other.rotated(centralAt(-apart.X, -apart.Y))
	}
	v.own, v.unserved = v.rotated(centralBlocks&^shared), v.rotated(^(centralBlocks | shared))
	if pg.watched.used>>(at.Y&63)&0xff != 0 {
		v.watched = v.rotated(pg.watched.board(at))
	}
}

// firstTile returns the index, in a frame, of the tile that holds a block.
func firstTile(block pattern.Cell) uint { return uint(block.Y&^7+block.X>>3) & 63 }

// makeReady gives a page the 2x2 tiles from one on.
func (w *World) makeReady(pg *page, first uint) {
	for _, i := range [...]uint{first, first + 1, first + frameTiles, first + frameTiles + 1} {
		if pg.tiles[i] == nil {
			pg.tiles[i] = w.needTile(pg.at.Times(pageTiles).Add(pattern.Cell{X: int(i % frameTiles), Y: int(i / frameTiles)}))
		}
	}
	pg.ready |= 1 << first
}

// tiles returns those that the window lies over.
func (v *window) tiles() (nw, ne, sw, se *tile) {
	all := (*[frameTiles + 2]*tile)(v.page.tiles[firstTile(v.at):])
	return all[0], all[1], all[frameTiles], all[frameTiles+1]
}

// centralAt returns the blocks of a window that another serves, x and y blocks away.
func centralAt(x, y int) pattern.Board { return centralColumns[x&127] & centralRows[y&127] }

var centralColumns, centralRows = func() (across, down [128]pattern.Board) {
	for by := -served; by <= served; by++ {
		first, end := max(0, by+1), min(8, by+1+served)
		across[by&127], down[by&127] = run(first, end)*everyByte, run(8*first, 8*end)
	}
	return across, down
}()
