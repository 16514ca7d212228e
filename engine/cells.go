package engine

import (
	"math/bits"
	"slices"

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
		t.uncounted = true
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
		t.uncounted = true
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

// anyBit is 1 if a word has a bit set, and else 0.
func anyBit(word uint64) uint64 { return (word | -word) >> 63 }

const everyByte = 0x0101010101010101

// filledBytes turns each of eight bits into a byte.
var filledBytes = func() (all [256]uint64) {
	for set := 1; set < len(all); set++ {
		all[set] = all[set>>1]<<8 | uint64(set&1*0xff)
	}
	return all
}()

// push shifts a set of bits up, and adds one that says whether a word has a bit set.
func push(set, word uint64) uint64 {
	_, carry := bits.Add64(word, ^uint64(0), 0)
	set, _ = bits.Add64(set, set, carry)
	return set
}

// boxOf returns the box around a set of columns and a set of rows.
func boxOf(across, down uint64) pattern.Box {
	return pattern.Box{
		Min: pattern.Cell{X: bits.TrailingZeros64(across), Y: bits.TrailingZeros64(down)},
		Max: pattern.Cell{X: bits.Len64(across), Y: bits.Len64(down)},
	}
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

// collect reads one layer of some tiles, in reading order. It reorders tiles.
func (w *World) collect(tiles []*tile, layer int) pattern.Pattern {
	count := 0
	tiles = slices.DeleteFunc(tiles, func(t *tile) bool {
		n := w.count(t, layer)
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
		for y := tiles[0].own.Min.Y; y < tiles[0].own.Max.Y; y++ {
			for _, t := range tiles[:n] {
				if row := *w.row(&t.Tile[layer], y); row != 0 {
					cells = pattern.AppendWord(cells, row&columns(t.own), kernel.Span, w.corner(t.at).Add(pattern.Cell{Y: y}))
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
		if t.uncounted || !w.counting {
			t.population, t.uncounted = int32(w.count(t, w.current)), false
		}
		n += int(t.population)
	}
	// The windows may be stepped again without being laid again.
	w.counting = true
	w.markUncounted()
	return n
}

func (w *World) markUncounted() {
	for i := range w.windows {
		nw, ne, sw, se := w.windows[i].tiles()
		nw.uncounted, ne.uncounted, sw.uncounted, se.uncounted = true, true, true, true
	}
}

func (w *World) count(t *tile, layer int) (n int) {
	cells, mask := &t.Tile[layer], columns(t.own)
	if t.own == wholeTile {
		for i := 0; i < len(cells); i += 4 {
			n += bits.OnesCount64(cells[i]) + bits.OnesCount64(cells[i+1]) + bits.OnesCount64(cells[i+2]) + bits.OnesCount64(cells[i+3])
		}
		return n
	}
	for y := t.own.Min.Y; y < t.own.Max.Y && mask != 0; y++ {
		n += bits.OnesCount64(*w.row(cells, y) & mask)
	}
	return n
}
