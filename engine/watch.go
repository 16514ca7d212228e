package engine

import (
	"math/bits"

	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
)

// Watch has the world be Disturbed by a change in or near a box.
func (w *World) Watch(b pattern.Box) {
	for pg, area := range w.frames(b) {
		if pg.watched.used == 0 {
			w.watched = append(w.watched, pg)
		}
		pg.watched.addBox(area)
		for i := pg.first; i < pg.last; i++ {
			w.windows[i].watched |= w.windows[i].blocksIn(area)
		}
	}
}

// Calm reports whether the last Round would not have disturbed a Watch on a box.
func (w *World) Calm(b pattern.Box) bool {
	for pg, area := range w.frames(b) {
		for i := pg.first; i < pg.last; i++ {
			if v := &w.windows[i]; v.Changed&v.blocksIn(area) != 0 {
				return false
			}
		}
	}
	return true
}

// frames yields the pages whose frames a box of cells overlaps, and the blocks of the overlap.
func (w *World) frames(b pattern.Box) func(yield func(*page, pattern.Box) bool) {
	return func(yield func(*page, pattern.Box) bool) {
		b, pages := w.blocksOf(b), pattern.Cell{}.Box()
		if len(w.farPages) > 0 {
			pages = pagesOf(b.Grow(tileBlocks))
		}
		for at := range pages.Cells() {
			if pg := w.findPage(at); pg != nil {
				if area := pg.inFrame(b).Intersect(wholeFrame); !area.Empty() && !yield(pg, area) {
					return
				}
			}
		}
	}
}

// blocksIn returns the window's blocks that lie in an area of its frame.
func (v *window) blocksIn(area pattern.Box) pattern.Board {
	across := columns(area) >> (v.at.X & 63) & 0xff
	down := run(8*max(0, area.Min.Y-v.at.Y), 8*min(8, area.Max.Y-v.at.Y))
	return v.rotated(across * 0x0101010101010101 & down)
}

// Disturbed reports whether, since Unwatch, cells were Put, a watched box may
// have changed, or Bounds has grown. Advance stops after the Round that does so.
func (w *World) Disturbed() bool { return w.disturbed }

// Unwatch ends every Watch.
func (w *World) Unwatch() {
	for _, pg := range w.watched {
		pg.watched = blocks{}
		for i := pg.first; i < pg.last; i++ {
			w.windows[i].watched = 0
		}
	}
	w.watched, w.disturbed = w.watched[:0], false
}

// Specks appends the boxes, at most 16x16, of the last Round's changes that lie apart from the rest.
func (w *World) Specks(specks []pattern.Box) []pattern.Box {
	const notFirst, notLast = 0xfefefefefefefefe, 0x7f7f7f7f7f7f7f7f
	for i := range w.windows {
		v := &w.windows[i]
		// Each bit of these says something of the blocks from it rightwards and downwards.
		one := v.upright(v.Changed)
		two := one | one>>1&notLast
		beside := one<<1&notFirst | one>>2&notLast&(notLast>>1)
		four := two | beside
		ring := four<<8 | beside | beside>>8 | four>>16
		// The top left of 2x2 blocks with changes in their first row and column, and none around.
		for set := two & (one | one>>8) &^ ring; set != 0; set &= set - 1 {
			bit := bits.TrailingZeros64(set)
			size := pattern.Cell{X: 1 + int((one|one>>8)>>1&notLast>>bit&1), Y: 1 + int(two>>8>>bit&1)}
			specks = append(specks, w.cellsOf(v, bit, size))
		}
	}
	return specks
}

// Activity appends, for each window, the box of the blocks that the last Round changed.
func (w *World) Activity(boxes []pattern.Box) []pattern.Box {
	for i := range w.windows {
		if v := &w.windows[i]; v.Changed != 0 {
			set := v.upright(v.Changed)
			across := set | set>>32
			across |= across >> 16
			b := boxOf((across|across>>8)&0xff, kernel.LiveBytes(set))
			boxes = append(boxes, w.cellsOf(v, 8*b.Min.Y+b.Min.X, b.Max.Sub(b.Min)))
		}
	}
	return boxes
}

// cellsOf returns the cells of some blocks of a window, given the bit of the first.
func (w *World) cellsOf(v *window, bit int, size pattern.Cell) pattern.Box {
	corner := w.blockCorner(v.page, v.at.Add(pattern.Cell{X: bit & 7, Y: bit >> 3}))
	return pattern.Box{Min: corner, Max: corner.Add(size.Times(kernel.Block))}
}
