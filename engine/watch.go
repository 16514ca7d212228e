package engine

import (
	"math/bits"

	"lifezoo/engine/pattern"
)

// Watch reports whether a box on the plane is dead, and in sleeping tiles. If
// so it stays dead at every Round until the world is Disturbed.
func (w *World) Watch(b pattern.Box) bool {
	tiles := w.tilesOf(b).Intersect(w.extent)
	for at := range tiles.Cells() {
		if pg := w.findPage(at); pg != nil && pg.awake>>bitOf(at)&1 != 0 {
			return false
		}
	}
	if !w.Extent(b).Empty() {
		return false
	}
	for at := range tiles.Cells() {
		pg := w.needPage(at)
		if pg.watched == 0 {
			w.watched = append(w.watched, pg)
		}
		pg.watched |= 1 << bitOf(at)
	}
	return true
}

// Disturbed reports whether, since Unwatch, a watched tile has woken or Bounds
// has grown. That tile has not been stepped yet.
func (w *World) Disturbed() bool { return w.disturbed }

// Unwatch ends every Watch.
func (w *World) Unwatch() {
	for _, pg := range w.watched {
		pg.watched = 0
	}
	w.watched, w.disturbed = w.watched[:0], false
}

// Stir is a place where the last Round changed cells.
type Stir struct {
	Box  pattern.Box
	Tile int // stirs of one tile come together
}

// Stirs appends the stirs of each tile in which all of them are at most side cells across.
func (w *World) Stirs(stirs []Stir, side int) []Stir {
	for t := range w.awakeTiles {
		stirs = w.tileStirs(stirs, t, side)
	}
	return stirs
}

func (w *World) tileStirs(stirs []Stir, t *tile, side int) []Stir {
	// Most tiles are busy, and a long run of changed columns shows it at once.
	long := t.changed
	for length := 1; length <= side && long != 0; length += min(length, side+1-length) {
		long &= long >> min(length, side+1-length)
	}
	if long != 0 {
		return stirs
	}
	before := len(stirs)
	for rest := t.changed; rest != 0; {
		run := rest &^ (rest + rest&-rest)
		rest ^= run
		var down uint64
		for y := interior.Min.Y; y < interior.Max.Y; y++ {
			down |= -((*w.row(&t.Cells[0], y) ^ *w.row(&t.Cells[1], y)) & run) >> 63 << y
		}
		if bits.Len64(down)-bits.TrailingZeros64(down) > side {
			return stirs[:before]
		}
		if down != 0 {
			stirs = append(stirs, Stir{boxOf(run, down).Shift(w.windowCorner(t.at)), int(t.index)})
		}
	}
	return stirs
}

// Activity returns the boxes of the tiles that the last Round changed.
func (w *World) Activity() (boxes []pattern.Box) {
	for t := range w.awakeTiles {
		if t.changed != 0 {
			boxes = append(boxes, interior.Shift(w.windowCorner(t.at)))
		}
	}
	return boxes
}

func (w *World) awakeTiles(yield func(*tile) bool) {
	for _, pg := range w.awake {
		for set := pg.awake; set != 0; set &= set - 1 {
			if !yield(pg.lowest(set)) {
				return
			}
		}
	}
}
