package engine

import (
	"iter"
	"slices"

	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
)

// Extent returns the box around the live cells in b, on the plane.
func (w *World) Extent(b pattern.Box) (extent pattern.Box) {
	for t, part := range w.parts(b) {
		if across, down := w.occupied(w.now(t), part); across != 0 {
			extent = extent.Union(boxOf(across, down).Shift(w.corner(t.at)))
		}
	}
	return extent
}

// occupied returns the columns of a box that hold live cells, and the first and last such rows.
func (w *World) occupied(cells *kernel.Square, b pattern.Box) (across, down uint64) {
	mask, slots := columns(b), w.slots[b.Min.Y:b.Max.Y]
	if len(slots) >= 8 {
		// The last eight rows may overlap the eight before, which does no harm.
		for i := 0; i < len(slots); i += 8 {
			across |= anyOf(cells, (*[8]uint8)(slots[min(i, len(slots)-8):]))
		}
	} else {
		for _, slot := range slots {
			across |= cells[slot&63]
		}
	}
	if across &= mask; across == 0 {
		return 0, 0
	}
	top, bottom := 0, len(slots)-1
	for cells[slots[top]&63]&mask == 0 {
		top++
	}
	for cells[slots[bottom]&63]&mask == 0 {
		bottom--
	}
	return across, (1<<(top&63) | 1<<(bottom&63)) << (b.Min.Y & 63)
}

// anyOf returns the columns that hold a live cell in eight rows.
func anyOf(cells *kernel.Square, s *[8]uint8) uint64 {
	return cells[s[0]&63] | cells[s[1]&63] | cells[s[2]&63] | cells[s[3]&63] | (cells[s[4]&63] | cells[s[5]&63] | cells[s[6]&63] | cells[s[7]&63])
}

// Cells returns the live cells.
func (w *World) Cells() pattern.Pattern { return w.collect(slices.Clone(w.tiles), w.current) }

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
	return w.collect(tiles, w.current).Within(b)
}

// Box returns the box around the live cells.
func (w *World) Box() (box pattern.Box) {
	for _, t := range w.tiles {
		if across, down := w.occupied(w.now(t), t.own); across != 0 {
			box = box.Union(boxOf(across, down).Shift(w.corner(t.at)))
		}
	}
	return box
}

// Rows yields the live cells a row at a time, each valid until the next, in
// far less memory than Cells takes.
func (w *World) Rows() iter.Seq[pattern.Pattern] {
	return func(yield func(pattern.Pattern) bool) {
		var cells pattern.Pattern
		tiles, _ := w.liveTiles(slices.Clone(w.tiles), w.current)
		for band, y := range rowsOf(tiles) {
			if cells = w.appendRow(cells[:0], band, w.current, y); len(cells) > 0 && !yield(cells) {
				return
			}
		}
	}
}

// collect reads one layer of some tiles, in reading order. It reorders tiles.
func (w *World) collect(tiles []*tile, layer int) pattern.Pattern {
	tiles, count := w.liveTiles(tiles, layer)
	cells := make(pattern.Pattern, 0, count)
	for band, y := range rowsOf(tiles) {
		cells = w.appendRow(cells, band, layer, y)
	}
	return cells
}

// liveTiles keeps the tiles that hold cells in a layer, in reading order, and counts the cells.
func (w *World) liveTiles(tiles []*tile, layer int) (_ []*tile, count int) {
	tiles = slices.DeleteFunc(tiles, func(t *tile) bool {
		n := w.count(t, layer)
		count += n
		return n == 0
	})
	slices.SortFunc(tiles, func(a, b *tile) int { return pattern.Compare(a.at, b.at) })
	return tiles, count
}

// rowsOf yields each row of cells as the tiles that it crosses and its place in them.
func rowsOf(tiles []*tile) iter.Seq2[[]*tile, int] {
	return func(yield func([]*tile, int) bool) {
		for n := 1; len(tiles) > 0; tiles, n = tiles[n:], 1 {
			for n < len(tiles) && tiles[n].at.Y == tiles[0].at.Y {
				n++
			}
			for y := tiles[0].own.Min.Y; y < tiles[0].own.Max.Y; y++ {
				if !yield(tiles[:n], y) {
					return
				}
			}
		}
	}
}

func (w *World) appendRow(cells pattern.Pattern, band []*tile, layer, y int) pattern.Pattern {
	for _, t := range band {
		if row := *w.row(&t.Tile[layer], y); row != 0 {
			cells = pattern.AppendWord(cells, row&columns(t.own), kernel.Span, w.corner(t.at).Add(pattern.Cell{Y: y}))
		}
	}
	return cells
}
