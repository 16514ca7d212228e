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
	own      pattern.Board // upright: the central blocks that no earlier window serves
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
		// The six rows are spelt out, since Go would not unroll a loop.
		down := 1 | anyBit(rows[1]&taken)<<1 | anyBit(rows[2]&taken)<<2 |
			anyBit(rows[3]&taken)<<3 | anyBit(rows[4]&taken)<<4 | anyBit(rows[5]&taken)<<5
		width, height := bits.Len64(band&taken)-x, bits.Len64(down)
		rows[0], rows[1], rows[2] = rows[0]&^taken, rows[1]&^taken, rows[2]&^taken
		rows[3], rows[4], rows[5] = rows[3]&^taken, rows[4]&^taken, rows[5]&^taken
		left := anyBit(rows[0]) | anyBit(rows[1])<<1 | anyBit(rows[2])<<2 | anyBit(rows[3])<<3 | anyBit(rows[4])<<4 | anyBit(rows[5])<<5
		used = used&^((1<<served-1)<<(y&63)) | left<<(y&63)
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
	nw, ne, sw, se := v.tiles()
	if nw == nil || ne == nil || sw == nil || se == nil {
		for place := range (pattern.Box{Max: pattern.Cell{X: 2, Y: 2}}).Shift(pattern.Cell{X: at.X >> 3, Y: at.Y >> 3}).Cells() {
			pg.tiles[place.Y*frameTiles+place.X] = w.needTile(pg.at.Times(pageTiles).Add(place))
		}
		nw, ne, sw, se = v.tiles()
	}
	nw.uncounted, ne.uncounted, sw.uncounted, se.uncounted = true, true, true, true
	v.Tiles[0], v.Tiles[1], v.Tiles[2], v.Tiles[3] = &nw.Tile, &ne.Tile, &sw.Tile, &se.Tile

	v.watched = 0
	if pg.watched.used>>(at.Y&63)&0xff != 0 {
		v.watched = v.rotated(pg.watched.board(at))
	}
	// Windows come roughly from the top down, so the loop need not go far back.
	var shared pattern.Board
	for i := n - 1; i >= pg.first && w.windows[i].at.Y > at.Y-9; i-- {
		other := &w.windows[i]
		apart := other.at.Sub(at)
		shared |= centralAt(apart.X, apart.Y)
		other.unserved &^= other.rotated(centralAt(-apart.X, -apart.Y))
	}
	v.own, v.unserved = centralBlocks&^shared, v.rotated(^(centralBlocks | shared))
}

// tiles returns those that the window lies over.
func (v *window) tiles() (nw, ne, sw, se *tile) {
	all, first := &v.page.tiles, v.at.Y&^7+v.at.X>>3
	return all[first&63], all[(first+1)&63], all[(first+frameTiles)&63], all[(first+frameTiles+1)&63]
}

// centralAt returns the blocks of a window that another serves, x and y blocks away.
func centralAt(x, y int) pattern.Board { return centralColumns[x&127] & centralRows[y&127] }

var centralColumns, centralRows = func() (across, down [128]pattern.Board) {
	for by := -served; by <= served; by++ {
		first, end := max(0, by+1), min(8, by+1+served)
		across[by&127], down[by&127] = run(first, end)*0x0101010101010101, run(8*first, 8*end)
	}
	return across, down
}()
