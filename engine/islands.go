package engine

import (
	"encoding/binary"
	"math/bits"

	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
)

// Island is a connected part of the trail, and the cells now alive in it.
type Island struct{ Trail, Cells pattern.Board }

// sheet is home's frame as plain rows of bytes, so that an island is read
// alike wherever it lies. A margin keeps every read inside.
type sheet struct {
	trail, cells [(frameSide + 2*pattern.BoardSide) * sheetStride]byte
	// Bit 8y+x is set if tile column x may hold some trail in row y.
	occupied [frameSide / 8]uint64
}

const (
	sheetMargin = 64 // cells on the left
	sheetStride = (sheetMargin + frameSide) / 8
)

// Islands appends the islands of the trail. It gives up if one is larger than
// a Board, touches the seam of a torus, or may lie outside the first 512x512 cells.
func (w *World) Islands(islands []Island) (_ []Island, ok bool) {
	if w.sheet == nil {
		w.sheet = new(sheet)
	}
	for _, t := range w.tiles {
		if !inHome(t.at) && w.count(t, trailLayer) > 0 || w.universe.Grid.Wrap && w.trailAtSeam(t) {
			return islands, false
		}
	}
	for _, t := range w.tiles {
		if inHome(t.at) {
			w.copyToSheet(t)
		}
	}
	s := w.sheet
	for i := max(0, w.extent.Min.Y*8); i < min(len(s.occupied), w.extent.Max.Y*8); i++ {
		for set := s.occupied[i]; set != 0; {
			bit := bits.TrailingZeros64(set)
			x, y := sheetMargin+bit&7*kernel.Span, 8*i+bit>>3
			row := read(s.trail[:], x, y)
			if row == 0 {
				set &= set - 1
				continue
			}
			x += bits.TrailingZeros64(row)
			island, found := s.takeSmall(x, y)
			if !found {
				if island, found = s.takeLarge(x, y); !found {
					*s = sheet{}
					return islands, false
				}
			}
			islands = append(islands, island)
		}
		s.occupied[i] = 0
	}
	return islands, true
}

func (w *World) trailAtSeam(t *tile) bool {
	if t.own.Empty() {
		return false
	}
	across, down := w.occupied(&t.Tile[trailLayer], t.own)
	return across != 0 && !w.universe.Grid.Box().Grow(-1).Contains(boxOf(across, down).Shift(w.corner(t.at)))
}

func (w *World) copyToSheet(t *tile) {
	if t.own.Empty() {
		return
	}
	s, trail, cells := w.sheet, &t.Tile[trailLayer], w.now(t)
	var used uint64
	for y := kernel.Span - 4; y >= 0; y -= 4 {
		s := (*[4]uint8)(w.slots[y:])
		used = used<<4 | anyBit(trail[s[0]&63]) | anyBit(trail[s[1]&63])<<1 | anyBit(trail[s[2]&63])<<2 | anyBit(trail[s[3]&63])<<3
	}
	used &= run(t.own.Min.Y, t.own.Max.Y)
	for mask := columns(t.own); used != 0; used &= used - 1 {
		row := bits.TrailingZeros64(used)
		y := t.at.Y*kernel.Span + row
		at := y*sheetStride + (sheetMargin+t.at.X*kernel.Span)/8
		binary.LittleEndian.PutUint64(s.trail[at:], *w.row(trail, row)&mask)
		binary.LittleEndian.PutUint64(s.cells[at:], *w.row(cells, row))
		s.occupied[y>>3&63] |= 1 << ((8*y + t.at.X) & 63)
	}
}

// read returns at least 57 cells of a row, from column x on.
func read(rows []byte, x, y int) uint64 {
	return binary.LittleEndian.Uint64(rows[y*sheetStride+x>>3:]) >> (x & 7)
}

// boardRows are the bytes that a board's rows lie in.
type boardRows = [7*sheetStride + 2]byte

func rowsAt(rows []byte, x, y int) *boardRows { return (*boardRows)(rows[y*sheetStride+x>>3:]) }

// readBoard returns the 8x8 cells with their top left at (x, y).
func readBoard(rows []byte, x, y int) pattern.Board {
	r := rowsAt(rows, x, y)
	// Even and odd rows each fill a word with sixteen cells a row, to be shifted at once.
	four := func(first int) uint64 {
		row := func(i int) uint64 { return uint64(binary.LittleEndian.Uint16(r[(first+2*i)*sheetStride:])) }
		return (row(0) | row(1)<<16 | row(2)<<32 | row(3)<<48) >> (x & 7) & 0x00ff00ff00ff00ff
	}
	return four(0) | four(1)<<8
}

// take removes an island from the trail.
func (s *sheet) take(island pattern.Board, x, y int) Island {
	r := rowsAt(s.trail[:], x, y)
	erase := func(i int) {
		row := r[i*sheetStride:][:2]
		binary.LittleEndian.PutUint16(row, binary.LittleEndian.Uint16(row)&^uint16(island>>(8*i)&0xff<<(x&7)))
	}
	erase(0)
	erase(1)
	erase(2)
	erase(3)
	for i := 4; i < pattern.BoardSide && island>>(8*i) != 0; i++ {
		erase(i)
	}
	return Island{island, island & readBoard(s.cells[:], x, y)}
}

// takeSmall takes the island whose first cell is (x, y), if it lies inside a
// board that has that cell in column 3.
func (s *sheet) takeSmall(x, y int) (Island, bool) {
	const seedColumn, rim = 3, 0xff81818181818181
	trail := readBoard(s.trail[:], x-seedColumn, y)
	// A shift may carry a bit into the next row, but only from the rim, which is refused anyway.
	grow := func(b uint64) uint64 {
		b |= b<<1 | b>>1
		return (b | b<<8 | b>>8) & trail
	}
	island := grow(grow(grow(1 << seedColumn)))
	for more := grow(island); more != island; more = grow(island) {
		island = more
	}
	if island&rim != 0 {
		return Island{}, false
	}
	return s.take(island, x-seedColumn, y), true
}

// takeLarge takes the island whose first cell is (x, y), if it fits a board at all.
func (s *sheet) takeLarge(x, y int) (Island, bool) {
	const reach = 2 * pattern.BoardSide
	rows := [pattern.BoardSide + 3]uint64{1: 1 << reach} // from the row above, to two below a board
	var across uint64
	for grown := true; grown; {
		grown = false
		for i := 1; i < len(rows)-1; i++ {
			near := rows[i-1] | rows[i] | rows[i+1]
			more := (near | near<<1 | near>>1) & read(s.trail[:], x-reach, y+i-1)
			grown, rows[i], across = grown || more != rows[i], more, across|more
		}
	}
	left := bits.TrailingZeros64(across)
	if bits.Len64(across)-left > pattern.BoardSide || rows[pattern.BoardSide+1] != 0 {
		return Island{}, false
	}
	var island pattern.Board
	for i := range pattern.BoardSide {
		island |= rows[i+1] >> left << (8 * i)
	}
	return s.take(island, x-reach+left, y), true
}
