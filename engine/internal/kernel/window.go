package kernel

import "sync"

// Block is the side of the squares of cells by which changes are reported and
// windows are placed. A tile's blocks start Halo cells from its left edge, so
// that what a window keeps is whole bytes of the tiles.
const Block = 8

// Window is 8x8 blocks of a world, lying over 2x2 tiles. Gathering shifts its
// columns into place, but leaves each row where its tile has it: a vector
// wraps round, so it does not matter where the top row is.
type Window struct {
	Tiles   [4]*Tile // in reading order
	rows    *rowMasks
	columns *columnMasks
	// Changed has bit 8y+x set if the last step changed the block in column x
	// of the window and row y of its tile.
	Changed uint64
}

// rowMasks place a window down its tiles.
type rowMasks struct {
	north                    Square // the rows that come from the upper tiles
	keptNorth, keptSouth     Square // the rows that go back
	sparedNorth, sparedSouth Square // and those that do not
}

// columnMasks place a window across its tiles.
type columnMasks struct {
	shift, rest            [maxLanes]uint64 // the first column in the left tiles, and Span less that
	west                   [maxLanes]uint64 // the columns that come from the left tiles
	keptWest, keptEast     [maxLanes]uint64 // the columns that go back
	kept                   [maxLanes]uint64 // those, as the window has them
	sparedWest, sparedEast [maxLanes]uint64 // the columns that do not go back
}

// geometry is what follows from a kernel's number of lanes.
type geometry struct {
	once      sync.Once
	Slots     [Span]uint8     // each row's index in a Square
	blockRows [maxLanes]uint8 // 8 times the row of blocks of each word of Work.changed
	rows      *[Span / Block]rowMasks
	columns   *[Span / Block]columnMasks
}

// Place moves a window to start at block (x, y) of its first tile.
func (k *Kernel) Place(v *Window, x, y int) { v.columns, v.rows = &k.columns[x&7], &k.rows[y&7] }

func (k *Kernel) measure() {
	height := Span / k.lanes
	for row := range k.Slots {
		k.Slots[row] = uint8(row%height*k.lanes + row/height)
	}
	for i := range k.blockRows {
		k.blockRows[i] = uint8(i%k.lanes*height + i/k.lanes*Block)
	}
	k.rows, k.columns = new([Span / Block]rowMasks), new([Span / Block]columnMasks)
	const all, kept = ^uint64(0), (1<<(Span-2*Halo) - 1) << Halo
	for block := range Span / Block {
		rows := &k.rows[block]
		for y := range Span {
			row := block*Block + y
			slot, keep := k.Slots[row%Span], -(uint64(kept) >> y & 1)
			if row < Span {
				rows.north[slot], rows.keptNorth[slot] = all, keep
			} else {
				rows.keptSouth[slot] = keep
			}
			rows.sparedNorth[slot], rows.sparedSouth[slot] = ^rows.keptNorth[slot], ^rows.keptSouth[slot]
		}
		columns, shift := &k.columns[block], uint64(block*Block+Halo)
		fill(columns.shift[:], shift)
		fill(columns.rest[:], Span-shift)
		fill(columns.west[:], all<<shift)
		fill(columns.keptWest[:], kept<<shift)
		fill(columns.keptEast[:], kept>>(Span-shift))
		fill(columns.kept[:], kept)
		fill(columns.sparedWest[:], ^columns.keptWest[0])
		fill(columns.sparedEast[:], ^columns.keptEast[0])
	}
}
