package main

// Masks of rows change only every four rows, so one vector serves for four.

// gather returns vector j of a window, from its four tiles.
func (b *block) gather(j int) value {
	upper := b.load(north, j&^(blockSide-1))
	left := b.blend(upper, upper, b.load(givenTiles[0], j), b.load(givenTiles[2], j))
	right := b.blend(upper, upper, b.load(givenTiles[1], j), b.load(givenTiles[3], j))
	if b.wraps {
		return b.choose(b.constant(west, 0), left, right)
	}
	return b.or(b.rightBy(left, b.constant(shift, 0)), b.leftBy(right, b.constant(rest, 0)))
}

// scatter writes the eight vectors of one row of blocks to the tiles, less the
// halo. It returns the columns in which they differ from old.
func (b *block) scatter(to [4]array, cells, old plane, group int) value {
	var all value
	for first := group * blockSide; first < (group+1)*blockSide; first += halo {
		upper, lower := b.load(keptNorth, first), b.load(keptSouth, first)
		var differ value
		for j := first; j < first+halo; j++ {
			left, right := cells(j), cells(j)
			if !b.wraps {
				left, right = b.leftBy(left, b.constant(shift, 0)), b.rightBy(right, b.constant(rest, 0))
			}
			for i, tile := range to {
				rows, columns := []value{upper, lower}[i/2], b.constant([]array{keptWest, keptEast}[i%2], 0)
				b.store(tile, j, b.blend(rows, columns, []value{left, right}[i%2], b.load(tile, j)))
			}
			if differ == nil {
				differ = b.xor(cells(j), old(j))
			} else {
				differ = b.fuse(differ, cells(j), old(j), func(x, y, z value) value { return b.or(x, b.xor(y, z)) })
			}
		}
		differ = b.fuse(differ, upper, lower, func(x, y, z value) value { return b.and(x, b.or(y, z)) })
		if all != nil {
			differ = b.or(all, differ)
		}
		all = differ
	}
	if b.wraps {
		all = b.emit(op{code: opTurnRightBy, in: [3]value{all, b.constant(shift, 0)}})
	}
	return b.and(all, b.constant(kept, 0))
}
