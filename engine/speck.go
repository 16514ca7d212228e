package engine

import (
	"math/bits"

	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
)

// Speck is a few cells that may be a small ship.
type Speck struct {
	Box   pattern.Box
	Cells pattern.Board
}

// Specks appends what the last Round changed apart from all else, where it
// fits a Board and has moved without changing its size.
func (w *World) Specks(specks []Speck) []Speck {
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
		for set := two & (one | one>>8) &^ ring & (notLast >> 8); set != 0; set &= set - 1 {
			bit := bits.TrailingZeros64(set)
			if speck, ok := w.speckAt(v, v.at.Add(pattern.Cell{X: bit & 7, Y: bit >> 3}), one>>bit); ok {
				specks = append(specks, speck)
			}
		}
	}
	return specks
}

// speckAt reads the changed ones of the 2x2 blocks from a block of v's frame on.
func (w *World) speckAt(v *window, block pattern.Cell, changed pattern.Board) (Speck, bool) {
	shift := block.X&7*kernel.Block + kernel.Halo
	across := changed | changed>>8
	across = across&1*0xff | across&2*0x7f80
	inLeft, inRight := across<<(shift&63), across>>(-shift&63)
	// read packs a layer's sixteen rows of sixteen cells into four words.
	read := func(layer int) (rows [4]uint64) {
		for i := range 1 + int(anyBit(changed&0x300)) {
			first := firstTile(block.Add(pattern.Cell{Y: i}))
			left, right := &v.page.tiles[first].Tile[layer&1], &v.page.tiles[(first+uint(anyBit(inRight)))&63].Tile[layer&1]
			s := (*[kernel.Block]uint8)(w.slots[(block.Y+i)&7*kernel.Block:])
			row := func(j int) uint64 { return bits.RotateLeft64(left[s[j]&63]&inLeft|right[s[j]&63]&inRight, 16*j) }
			rows[2*i&3] = bits.RotateLeft64(row(0)|row(1)|row(2)|row(3), -shift)
			rows[(2*i+1)&3] = bits.RotateLeft64(row(4)|row(5)|row(6)|row(7), -shift)
		}
		return rows
	}
	rows := read(w.current)
	box := boxOfRows(rows)
	if box.Empty() || max(box.Width(), box.Height()) > pattern.BoardSide {
		return Speck{}, false
	}
	if old := boxOfRows(read(w.current ^ 1)); old == box || old.Shift(box.Min.Sub(old.Min)) != box {
		return Speck{}, false
	}
	var cells pattern.Board
	for y := box.Max.Y - 1; y >= box.Min.Y; y-- {
		cells = cells<<pattern.BoardSide | rows[y>>2&3]>>(16*y&63)&0xffff>>(box.Min.X&63)
	}
	return Speck{box.Shift(w.blockCorner(v.page, block)), cells}, true
}

// boxOfRows returns the box around 16x16 cells, four rows to a word.
func boxOfRows(rows [4]uint64) pattern.Box {
	across := rows[0] | rows[1] | rows[2] | rows[3]
	across |= across >> 32
	// Two bits for each row.
	down := kernel.LiveBytes(rows[0]) | kernel.LiveBytes(rows[1])<<8 | kernel.LiveBytes(rows[2])<<16 | kernel.LiveBytes(rows[3])<<24
	box := boxOf((across|across>>16)&0xffff, down)
	box.Min.Y, box.Max.Y = box.Min.Y>>1, (box.Max.Y+1)>>1
	return box
}
