package engine

import (
	"math/bits"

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
	turn     int // rotates a set to the same place whichever window holds it
	page     *page
	at       pattern.Cell // in the page's frame
	tiles    [4]*tile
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

// plan lays windows over every block that the last round or an edit changed.
func (w *World) plan() {
	for i := range w.windows {
		w.markChanges(&w.windows[i], w.windows[i].Changed)
	}
	w.dropWindows()
	for _, pg := range w.marked {
		if pg.overhangs {
			w.handOver(pg)
		}
	}
	for _, pg := range w.marked {
		pg.first = len(w.windows)
		w.cover(pg)
		pg.last = len(w.windows)
		pg.share(w.windows[pg.first:])
	}
	w.marked, w.stale, w.age = w.marked[:0], false, 0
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
		// Take all of the top row that can be taken with its first block, and then go as far left as helps.
		x := bits.TrailingZeros64(rows[0]) & 63
		x = (x + bits.Len64(rows[0]>>x&(1<<served-1)) - served) & 63
		x += bits.TrailingZeros64(band >> x)
		taken := uint64(1<<served-1) << (x & 63)
		var down, left uint64
		for i := served - 1; i >= 0; i-- {
			down = down<<1 | anyBit(rows[i]&taken)
			rows[i] &^= taken
			left = left<<1 | anyBit(rows[i])
		}
		used = used&^((1<<served-1)<<(y&63)) | left<<(y&63)
		width, height := bits.Len64(band&taken)-x, bits.Len64(down)
		w.lay(pg, pattern.Cell{X: x - 1 - (served-width)>>1, Y: y - 1 - (served-height)>>1})
	}
	pg.changed.used = 0
}

// lay adds a window with its top left block at a place in a page's frame.
func (w *World) lay(pg *page, at pattern.Cell) {
	n := len(w.windows)
	if n == cap(w.windows) {
		w.windows = append(w.windows, window{})
	}
	w.windows = w.windows[:n+1]
	v := &w.windows[n]
	v.page, v.at, v.turn, v.Changed = pg, at, pg.at.X*pageBlocks+at.X, 0
	w.kernel.Place(&v.Window, at.X, at.Y)
	first := at.Y>>3*frameTiles + at.X>>3
	for i, offset := range &[4]int{0, 1, frameTiles, frameTiles + 1} {
		place := (first + offset) & 63
		t := pg.tiles[place]
		if t == nil {
			t = w.needTile(pg.at.Times(pageTiles).Add(pattern.Cell{X: place & 7, Y: place >> 3}))
			pg.tiles[place] = t
		}
		t.uncounted = true
		v.tiles[i], v.Tiles[i] = t, &t.Tile
	}
}

// share tells each of a page's windows which of its blocks are served and watched.
func (pg *page) share(windows []window) {
	for i := range windows {
		v := &windows[i]
		v.unserved, v.watched = v.rotated(^uint64(centralBlocks)), 0
		if pg.watched.used>>(v.at.Y&63)&0xff != 0 {
			v.watched = v.rotated(pg.watched.board(v.at))
		}
	}
	if len(windows) < 2 {
		return
	}
	var all blocks
	for i := range windows {
		all.add(windows[i].at, centralBlocks)
	}
	for i := range windows {
		v := &windows[i]
		v.unserved = v.rotated(^all.board(v.at))
	}
}
