package engine

import (
	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
)

// Put brings p's cells to life.
func (w *World) Put(p pattern.Pattern) {
	for len(p) > 0 {
		// Take the cells that follow one another in one tile, within a row of blocks.
		t := w.needTile(w.tileOf(p[0]))
		corner := w.corner(t.at)
		top := (p[0].Y - corner.Y) &^ (kernel.Block - 1)
		var across uint64
		for ; len(p) > 0 && uint(p[0].X-corner.X) < kernel.Span && p[0].Y-corner.Y < top+kernel.Block; p = p[1:] {
			bit := uint64(1) << (uint(p[0].X-corner.X) & 63)
			*w.row(w.now(t), p[0].Y-corner.Y) |= bit
			across |= bit
		}
		w.recount(t)
		w.touch(boxOf(across, 1<<top).Shift(corner))
	}
	w.disturbed = true
	w.edited()
}

// LoadBitmap is Load for cells that are already packed.
func (w *World) LoadBitmap(m *pattern.Bitmap) {
	w.Clear(m.Box.Centre())
	for at := range w.tilesOf(m.Box).Cells() {
		w.needTile(at)
	}
	for t, part := range w.parts(m.Box) {
		from := part.Min.Add(w.corner(t.at)).Sub(m.Box.Min)
		word, shift, mask := from.Y*m.Stride+from.X>>6, uint(from.X&63), columns(part)
		for y := part.Min.Y; y < part.Max.Y; y, word = y+1, word+m.Stride {
			cells := m.Words[word] >> shift
			if int(shift)+part.Width() > 64 {
				cells |= m.Words[word+1] << (64 - shift)
			}
			*w.row(w.now(t), y) = cells << (part.Min.X & 63) & mask
		}
	}
	w.touch(m.Box)
	w.edited()
}

// Erase kills the cells in a box.
func (w *World) Erase(b pattern.Box) {
	for t, part := range w.parts(b) {
		cells, across := w.now(t), columns(part)
		for _, slot := range w.slots[part.Min.Y:part.Max.Y] {
			cells[slot&63] &^= across
		}
		w.recount(t)
	}
	// What these cells did in the last round must not keep the place from being Calm.
	for pg, area := range w.frames(b.Grow(Round)) {
		for i := pg.first; i < pg.last; i++ {
			v := &w.windows[i]
			w.markChanges(v, v.Changed&v.blocksIn(area))
		}
	}
	w.touch(b)
	w.edited()
}

// edited follows every change that is not a Round's work.
func (w *World) edited() {
	w.cycle.forget()
	// The pulse of the last mark may never come again, and the next mark may be far off.
	w.cycle.patient.mark = min(w.cycle.patient.mark, w.generation+w.generation/16+2*quickMarks)
	for i := range w.seams {
		w.copySeam(&w.seams[i], w.current)
	}
}
