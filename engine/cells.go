package engine

import (
	"math/bits"
	"slices"

	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
)

// Put brings p's cells to life.
func (w *World) Put(p pattern.Pattern) {
	var t *tile
	var core pattern.Box // the cells of t that no other tile can see
	var corner pattern.Cell
	for _, c := range p {
		if !core.Has(c) {
			w.wakeNear(c.Box())
			t = w.findTile(w.tileOf(c))
			corner = w.windowCorner(t.at)
			core = interior.Grow(-kernel.Halo).Shift(corner)
			t.page.uncounted |= t.page.awake
		}
		*w.row(&t.Cells[w.current], c.Y-corner.Y) |= 1 << (c.X - corner.X)
	}
	w.edited()
}

// LoadBitmap is Load for cells that are already packed.
func (w *World) LoadBitmap(m *pattern.Bitmap) {
	w.Clear(m.Box.Centre())
	w.wakeNear(m.Box)
	for t, part := range w.parts(m.Box) {
		from := part.Min.Add(w.windowCorner(t.at)).Sub(m.Box.Min)
		word, shift, mask := from.Y*m.Stride+from.X>>6, uint(from.X&63), columns(part)
		for y := part.Min.Y; y < part.Max.Y; y, word = y+1, word+m.Stride {
			cells := m.Words[word] >> shift
			if int(shift)+part.Width() > 64 {
				cells |= m.Words[word+1] << (64 - shift)
			}
			*w.row(&t.Cells[w.current], y) = cells << (part.Min.X & 63) & mask
		}
	}
	w.edited()
}

// Erase kills the cells in a box.
func (w *World) Erase(b pattern.Box) {
	w.wakeNear(b)
	for t, part := range w.parts(b) {
		for y := part.Min.Y; y < part.Max.Y; y++ {
			*w.row(&t.Cells[w.current], y) &^= columns(part)
		}
		t.page.uncounted |= t.page.awake
	}
	w.edited()
}

// edited follows every change that is not a Round's work.
func (w *World) edited() {
	w.cycle.forget()
	if w.generation >= patientFrom {
		// The pulse of the last mark may never come again, and the next mark is far off.
		w.cycle.mark = w.generation + w.generation/16
	}
	if w.seams != nil {
		w.seedSeams()
	}
}

// parts yields each tile that b overlaps, and the overlap in the coordinates of its window.
func (w *World) parts(b pattern.Box) func(yield func(*tile, pattern.Box) bool) {
	return func(yield func(*tile, pattern.Box) bool) {
		for at := range w.tilesOf(b).Intersect(w.extent).Cells() {
			t := w.findTile(at)
			if t != nil && !yield(t, b.Shift(pattern.Cell{}.Sub(w.windowCorner(at))).Intersect(interior)) {
				return
			}
		}
	}
}

// Extent returns the box around the live cells in b, on the plane.
func (w *World) Extent(b pattern.Box) (extent pattern.Box) {
	for t, part := range w.parts(b) {
		var across, down uint64
		cells, mask := &t.Cells[w.current&1], columns(part)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			row := *w.row(cells, y) & mask
			across |= row
			down |= -row >> 63 << (y & 63)
		}
		if across != 0 {
			extent = extent.Union(boxOf(across, down).Shift(w.windowCorner(t.at)))
		}
	}
	return extent
}

// boxOf returns the box around a set of columns and a set of rows.
func boxOf(across, down uint64) pattern.Box {
	return pattern.Box{
		Min: pattern.Cell{X: bits.TrailingZeros64(across), Y: bits.TrailingZeros64(down)},
		Max: pattern.Cell{X: bits.Len64(across), Y: bits.Len64(down)},
	}
}

// Board returns the cells in a box of at most 8x8, on the plane.
func (w *World) Board(b pattern.Box) (board pattern.Board) {
	for t, part := range w.parts(b) {
		corner := w.windowCorner(t.at).Sub(b.Min)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			row := *w.row(&t.Cells[w.current], y) & columns(part) >> (part.Min.X & 63)
			board |= row << ((pattern.BoardSide*(corner.Y+y) + corner.X + part.Min.X) & 63)
		}
	}
	return board
}

// Cells returns the live cells.
func (w *World) Cells() pattern.Pattern {
	return w.collect(slices.Clone(w.tiles), func(t *tile) *kernel.Window { return &t.Cells[w.current] })
}

// Within returns the live cells in a box.
func (w *World) Within(b pattern.Box) pattern.Pattern {
	area := w.tilesOf(b)
	var tiles []*tile
	if area.Width() > len(w.tiles)/max(1, area.Height()) {
		tiles = slices.DeleteFunc(slices.Clone(w.tiles), func(t *tile) bool { return !area.Has(t.at) })
	} else {
		for t := range w.parts(b) {
			tiles = append(tiles, t)
		}
	}
	return w.collect(tiles, func(t *tile) *kernel.Window { return &t.Cells[w.current] }).Within(b)
}

// collect reads one window of each tile, in reading order. It sorts tiles.
func (w *World) collect(tiles []*tile, window func(*tile) *kernel.Window) pattern.Pattern {
	count := 0
	tiles = slices.DeleteFunc(tiles, func(t *tile) bool {
		n := population(window(t), t.Own)
		count += n
		return n == 0
	})
	slices.SortFunc(tiles, func(a, b *tile) int { return pattern.Compare(a.at, b.at) })
	cells := make([]pattern.Cell, 0, count)
	for len(tiles) > 0 {
		n := 1
		for n < len(tiles) && tiles[n].at.Y == tiles[0].at.Y {
			n++
		}
		for y := interior.Min.Y; y < interior.Max.Y; y++ {
			for _, t := range tiles[:n] {
				if row := *w.row(window(t), y) & *w.row(t.Own, y); row != 0 {
					cells = pattern.AppendWord(cells, row, kernel.Span, w.windowCorner(t.at).Add(pattern.Cell{Y: y}))
				}
			}
		}
		tiles = tiles[n:]
	}
	return cells
}

// Population is the number of live cells.
func (w *World) Population() (n int) {
	for _, t := range w.tiles {
		if bit := uint64(1) << bitOf(t.at); t.page.uncounted&bit != 0 {
			t.page.uncounted &^= bit
			t.population = int32(population(&t.Cells[w.current], t.Own))
		}
		n += int(t.population)
	}
	return n
}

func population(window, own *kernel.Window) (n int) {
	for i, row := range window {
		n += bits.OnesCount64(row & own[i])
	}
	return n
}
