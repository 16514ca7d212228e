package main

// Masks of rows change only every four rows, so one vector serves for four.

// gather returns a window's cells, from its four tiles.
func (b *block) gather() plane {
	return b.named("gather", func(j int) value {
		upper := b.load(north, j&^(blockSide-1))
		left := b.blend(upper, upper, b.load(givenTiles[0], j), b.load(givenTiles[2], j))
		right := b.blend(upper, upper, b.load(givenTiles[1], j), b.load(givenTiles[3], j))
		if b.wraps {
			return b.choose(b.constant(west, 0), left, right)
		}
		return b.or(b.rightBy(left, b.constant(shift, 0)), b.leftBy(right, b.constant(rest, 0)))
	})
}

// tileMasks are the rows of the upper and lower tiles, and the columns of the left and right.
type tileMasks struct{ rows, columns [2]array }

var (
	keptMasks   = tileMasks{[2]array{keptNorth, keptSouth}, [2]array{keptWest, keptEast}}
	sparedMasks = tileMasks{[2]array{sparedNorth, sparedSouth}, [2]array{sparedWest, sparedEast}}
)

// eachTile returns a plane that, when vector j is asked for, has put write it to each tile.
func (b *block) eachTile(to [4]array, masks tileMasks, cells plane, put func(tile array, j int, rows, columns, cells value)) plane {
	return b.named("store", func(j int) value {
		sides := []value{cells(j), cells(j)}
		if !b.wraps {
			sides = []value{b.leftBy(cells(j), b.constant(shift, 0)), b.rightBy(cells(j), b.constant(rest, 0))}
		}
		for i, tile := range to {
			put(tile, j, b.load(masks.rows[i/2], j&^(halo-1)), b.constant(masks.columns[i%2], 0), sides[i%2])
		}
		return cells(j)
	})
}

// toTiles is eachTile for writing a plane, less the halo, over what the tiles hold.
func (b *block) toTiles(to [4]array, cells plane) plane {
	if !b.blends {
		return b.eachTile(to, keptMasks, cells, b.storeBytes)
	}
	// These masks pick the tile, since that is the side of a blend that may come straight from memory.
	return b.eachTile(to, sparedMasks, cells, func(tile array, j int, rows, columns, cells value) {
		spared := b.or(rows, columns)
		b.store(tile, j, b.blend(spared, spared, b.load(tile, j), cells))
	})
}

// addTrail adds a plane, less the halo, to the trail of the tiles.
func (b *block) addTrail(seen plane) {
	add := b.eachTile(trailTiles, keptMasks, seen, func(tile array, j int, rows, columns, cells value) {
		b.store(tile, j, b.fuse(b.load(tile, j), b.and(rows, columns), cells, func(x, y, z value) value { return b.or(x, b.and(y, z)) }))
	})
	for j := range b.height() {
		add(j)
	}
}

// changes gives, for a group of eight vectors, the columns that changed in each of its rows of blocks.
type changes func(group int) value

// scatter writes cells to the tiles, less the halo, and compares them with old.
func (b *block) scatter(to [4]array, cells, old plane) changes {
	return b.compare(cells, old, b.toTiles(to, cells))
}

// keep is scatter to Work.State, with the halo as it was. Work.Before gets old.
func (b *block) keep(cells, old plane) changes {
	return b.compare(cells, old, b.named("keep", func(j int) value {
		columns := b.constant(kept, 0)
		if b.wraps {
			columns = b.or(b.constant(keptWest, 0), b.constant(keptEast, 0))
		}
		next := b.choose(b.keptRows(columns, j), cells(j), old(j))
		b.store(before, j, old(j))
		b.store(state, j, next)
		return next
	}))
}

// keptRows drops from vector j the rows that are halo.
func (b *block) keptRows(v value, j int) value {
	j &^= halo - 1
	return b.fuse(v, b.load(keptNorth, j), b.load(keptSouth, j), func(x, y, z value) value { return b.and(x, b.or(y, z)) })
}

// compare finds where cells differ from old, less the halo. It asks for each
// vector of written too, while that is still in a register.
func (b *block) compare(cells, old, written plane) changes {
	var differ plane // since the last multiple of four
	differ = b.named("compare", func(j int) value {
		if j%halo == 0 {
			return b.xor(cells(j), old(j))
		}
		return b.fuse(differ(j-1), cells(j), old(j), func(x, y, z value) value { return b.or(x, b.xor(y, z)) })
	})
	four := func(first int) value {
		for j := first; j < first+halo; j++ {
			written(j)
			differ(j)
		}
		return b.keptRows(differ(first+halo-1), first)
	}
	return func(group int) value {
		all := b.or(four(group*blockSide), four(group*blockSide+halo))
		if b.wraps {
			all = b.emit(op{code: opTurnRightBy, in: [3]value{all, b.constant(shift, 0)}})
		}
		return b.and(all, b.constant(kept, 0))
	}
}
