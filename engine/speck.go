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
	var rows [2 * kernel.Block]uint32
	var across, down uint64
	shift := uint(block.X&7*kernel.Block+kernel.Halo) & 63
	mask := changed | changed>>8
	mask = mask&1*0xff | mask&2*0x7f80
	var oldAcross, oldDown uint64
	for i := range 1 + int(anyBit(changed&0x300)) {
		first := (block.Y+i)&^7 + block.X>>3
		left, right := v.page.tiles[first&63], v.page.tiles[(first+1)&63]
		if right == nil {
			right = left // the blocks end in left
		}
		now, before := w.current&1, ^w.current&1
		for j, slot := range (*[kernel.Block]uint8)(w.slots[(block.Y+i)&7*kernel.Block:]) {
			row := (left.Tile[now][slot&63]>>shift | right.Tile[now][slot&63]<<(-shift&63)) & mask
			old := (left.Tile[before][slot&63]>>shift | right.Tile[before][slot&63]<<(-shift&63)) & mask
			y := (i*kernel.Block + j) & 15
			rows[y], across, down = uint32(row), across|row, down|anyBit(row)<<y
			oldAcross, oldDown = oldAcross|old, oldDown|anyBit(old)<<y
		}
	}
	box, old := boxOf(across, down), boxOf(oldAcross, oldDown)
	if box == old || old.Shift(box.Min.Sub(old.Min)) != box || across == 0 || max(box.Width(), box.Height()) > pattern.BoardSide {
		return Speck{}, false
	}
	var cells pattern.Board
	for y := box.Max.Y - 1; y >= box.Min.Y; y-- {
		cells = cells<<pattern.BoardSide | uint64(rows[y&15]>>(box.Min.X&31))
	}
	return Speck{box.Shift(w.blockCorner(v.page, block)), cells}, true
}
