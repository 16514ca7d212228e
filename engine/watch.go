package engine

import (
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
	down := run(area.Min.Y, area.Max.Y) >> (v.at.Y & 63) & 0xff
	return v.rotated(across * everyByte & filledBytes[down])
}

// Disturbed reports whether, since Unwatch, cells were Put or a watched box
// may have changed. Advance stops after the Round that does so.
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

// Activity appends, for each window, the box of the blocks that the last Round changed.
func (w *World) Activity(boxes []pattern.Box) []pattern.Box {
	for i := range w.windows {
		if v := &w.windows[i]; v.Changed != 0 {
			set := v.upright(v.Changed)
			across := set | set>>32
			across |= across >> 16
			b := boxOf((across|across>>8)&0xff, kernel.LiveBytes(set))
			boxes = append(boxes, pattern.Box{Min: w.blockCorner(v.page, v.at.Add(b.Min)), Max: w.blockCorner(v.page, v.at.Add(b.Max))})
		}
	}
	return boxes
}
