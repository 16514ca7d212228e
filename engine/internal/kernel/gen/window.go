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

// toTiles has put write vector j of a plane to each tile. The masks give the rows and columns that are not halo.
func (b *block) toTiles(to [4]array, cells plane, j int, put func(tile array, j int, rows, columns, cells value)) {
	sides := []value{cells(j), cells(j)}
	if !b.wraps {
		sides = []value{b.leftBy(cells(j), b.constant(shift, 0)), b.rightBy(cells(j), b.constant(rest, 0))}
	}
	for i, tile := range to {
		put(tile, j, b.load([]array{keptNorth, keptSouth}[i/2], j&^(halo-1)), b.constant([]array{keptWest, keptEast}[i%2], 0), sides[i%2])
	}
}

// addTrail adds a plane, less the halo, to the trail of the tiles.
func (b *block) addTrail(seen plane) {
	for j := range b.height() {
		b.toTiles(trailTiles, seen, j, func(tile array, j int, rows, columns, cells value) {
			b.store(tile, j, b.fuse(b.load(tile, j), b.and(rows, columns), cells, func(x, y, z value) value { return b.or(x, b.and(y, z)) }))
		})
	}
}

// scatter writes the eight vectors of one row of blocks to the tiles, less the
// halo. It returns the columns in which they differ from old.
func (b *block) scatter(to [4]array, cells, old plane, group int) value {
	return b.compare(cells, old, group, func(j int) { b.toTiles(to, cells, j, b.storeBytes) })
}

// keep is scatter to Work.State, with the halo as it was. Work.Before gets old.
func (b *block) keep(cells, old plane, group int) value {
	columns := b.constant(kept, 0)
	if b.wraps {
		columns = b.or(b.constant(keptWest, 0), b.constant(keptEast, 0))
	}
	return b.compare(cells, old, group, func(j int) {
		next := b.choose(b.keptRows(columns, j), cells(j), old(j))
		b.store(before, j, old(j))
		b.store(state, j, next)
	})
}

// keptRows drops from vector j the rows that are halo.
func (b *block) keptRows(v value, j int) value {
	j &^= halo - 1
	return b.fuse(v, b.load(keptNorth, j), b.load(keptSouth, j), func(x, y, z value) value { return b.and(x, b.or(y, z)) })
}

// compare returns the columns, less the halo, in which one row of blocks differs
// from old. It calls put for each vector, while that is still in a register.
func (b *block) compare(cells, old plane, group int, put func(j int)) value {
	var all value
	for first := group * blockSide; first < (group+1)*blockSide; first += halo {
		var differ value
		for j := first; j < first+halo; j++ {
			put(j)
			if differ == nil {
				differ = b.xor(cells(j), old(j))
			} else {
				differ = b.fuse(differ, cells(j), old(j), func(x, y, z value) value { return b.or(x, b.xor(y, z)) })
			}
		}
		if differ = b.keptRows(differ, first); all != nil {
			differ = b.or(all, differ)
		}
		all = differ
	}
	if b.wraps {
		all = b.emit(op{code: opTurnRightBy, in: [3]value{all, b.constant(shift, 0)}})
	}
	return b.and(all, b.constant(kept, 0))
}
