package main

// This file is the one description of a generation. Every kernel comes from it.

// plane gives one bit for every cell, vector by vector.
type plane func(j int) value

// geometry moves planes by a cell: west(p) holds each cell's western neighbour in p.
type geometry struct {
	west, east, north, south func(plane) plane
	walled                   bool // east does not undo west at the edge, and that matters
}

// windowGeometry lets junk in at the rim, one cell a generation, which is what the halo is for.
func (b *block) windowGeometry() geometry {
	last := span/b.lanes - 1
	west, east := func(v value) value { return b.left(v, 1) }, func(v value) value { return b.right(v, 1) }
	if b.wraps {
		west = func(v value) value { return b.emit(op{code: opTurn, in: [3]value{v}, n: 1}) }
		east = func(v value) value { return b.emit(op{code: opTurn, in: [3]value{v}, n: -1}) }
	}
	return geometry{
		west: each(west),
		east: each(east),
		north: func(p plane) plane {
			return func(j int) value {
				if j == 0 {
					return b.rotate(p(last), 1)
				}
				return p(j - 1)
			}
		},
		south: func(p plane) plane {
			return func(j int) value {
				if j == last {
					return b.rotate(p(0), -1)
				}
				return p(j + 1)
			}
		},
	}
}

// walledGeometry is for boards between walls.
func (b *block) walledGeometry() geometry {
	return geometry{
		west:   each(func(v value) value { return b.and(b.left(v, 1), b.constant(edges, edgeWest)) }),
		east:   each(func(v value) value { return b.and(b.right(v, 1), b.constant(edges, edgeEast)) }),
		north:  each(func(v value) value { return b.left(v, 8) }),
		south:  each(func(v value) value { return b.right(v, 8) }),
		walled: true,
	}
}

// torusGeometry adds, to each move, the line that comes round from the far edge.
func (b *block) torusGeometry() geometry {
	wrap := func(move func(plane) plane, shift func(x, n value) value, by, line int) func(plane) plane {
		return func(p plane) plane {
			return func(j int) value {
				return b.choose(b.constant(edges, line), shift(p(j), b.constant(edges, by)), move(p)(j))
			}
		}
	}
	g := b.walledGeometry()
	return geometry{
		west:  wrap(each(func(v value) value { return b.left(v, 1) }), b.rightBy, edgeAcross, edgeFirstColumn),
		east:  wrap(each(func(v value) value { return b.right(v, 1) }), b.leftBy, edgeAcross, edgeLastColumn),
		north: wrap(g.north, b.rightBy, edgeDown, edgeFirstRow),
		south: wrap(g.south, b.leftBy, edgeDown, edgeLastRow),
	}
}

func same(p plane) plane { return p }

func each(f func(value) value) func(plane) plane {
	return func(p plane) plane { return func(j int) value { return f(p(j)) } }
}

// sum and carry are the two bits of x+y+z.
func (b *block) sum(x, y, z value) value {
	return b.fuse(x, y, z, func(x, y, z value) value { return b.xor(b.xor(x, y), z) })
}

func (b *block) carry(x, y, z value) value {
	return b.fuse(x, y, z, func(x, y, z value) value {
		if b.selects {
			return b.choose(b.xor(x, y), z, x)
		}
		return b.or(b.and(x, y), b.and(b.xor(x, y), z))
	})
}

// across returns the two bits of the sum of each cell and the two beside it.
func (b *block) across(g geometry, cells plane) (ones, twos plane) {
	west, east := g.west(cells), g.east(cells)
	return func(j int) value { return b.sum(west(j), east(j), cells(j)) },
		func(j int) value { return b.carry(west(j), east(j), cells(j)) }
}

// total is the number alive in a 3x3 block: odd + 2·(twoA + twoB) + 4·four.
type total struct{ odd, twoA, twoB, four value }

func (b *block) total(g geometry, cells plane, j int) (t total) {
	ones, twos := b.across(g, cells)
	down := func(p plane) (sum, carry value) {
		x, y, z := g.north(p)(j), p(j), g.south(p)(j)
		return b.sum(x, y, z), b.carry(x, y, z)
	}
	t.odd, t.twoA = down(ones)
	t.twoB, t.four = down(twos)
	return t
}

// pair gives the planes of a row, of the row that it is paired with, and of the third that touches it.
func (g geometry) pair(j int) (upper, lower, third func(plane) plane) {
	if j%2 == 0 {
		return same, g.south, g.north
	}
	return g.north, same, g.south
}

// life is B3/S23. Two rows that touch both need their own sum, so a few gates
// prepare that once for the pair, and the rest add the third row and decide.
// Both circuits come from a search for the fewest gates and then the fastest
// order; the tests try every neighbourhood.
func life(b *block, g geometry, cells plane, j int) value {
	if b.ternary {
		return ternaryLife(b, g, cells, j)
	}
	return binaryLife(b, g, cells, j)
}

func ternaryLife(b *block, g geometry, cells plane, j int) value {
	gate := func(table int, x, y, z value) value {
		return b.emit(op{code: opTernary, in: [3]value{x, y, z}, n: table})
	}
	upper, lower, third := g.pair(j)
	ones, twos := b.across(g, cells)
	p := gate(0xbd, upper(twos)(j), lower(twos)(j), lower(ones)(j))
	odd := b.xor(upper(ones)(j), lower(ones)(j))
	r := gate(0x12, p, odd, lower(ones)(j))

	t := gate(0x4d, odd, third(ones)(j), cells(j))
	s := gate(0x16, gate(0xca, p, upper(twos)(j), upper(ones)(j)), lower(twos)(j), third(twos)(j))
	return gate(0x92, gate(0x8c, t, s, third(ones)(j)), t, r)
}

func binaryLife(b *block, g geometry, cells plane, j int) value {
	xor := func(p, q plane) plane { return func(j int) value { return b.xor(p(j), q(j)) } }
	upper, lower, third := g.pair(j)
	// Whether neighbours differ is worked out once, and moved to the cell on the other side.
	unlikeWest := xor(cells, g.west(cells))
	unlikeEast := g.east(unlikeWest)
	if g.walled {
		unlikeEast = xor(cells, g.east(cells))
	}
	ones := xor(g.west(cells), unlikeEast)
	mixed := func(j int) value { return b.or(unlikeWest(j), unlikeEast(j)) } // one or two of the three
	twos := xor(ones, mixed)
	unlikeThird := xor(ones, third(ones))
	if j%2 == 0 && !g.walled {
		unlikeThird = g.north(xor(ones, g.south(ones)))
	}
	pairOnes, pairTwos := xor(upper(ones), lower(ones)), xor(upper(twos), lower(twos))
	pairFour := func(j int) value { return b.and(upper(twos)(j), lower(twos)(j)) }
	if b.lead > 0 {
		pairFour((j + 2*b.lead) % b.height())
	}

	partner := []plane{lower(ones), upper(ones)}[j%2]
	alive := b.or(cells(j), xor(partner, unlikeThird)(j))
	two := pairTwos(j)
	uneven := b.or(pairOnes(j), unlikeThird(j))
	alive = b.andNot(alive, b.xor(b.xor(two, uneven), third(twos)(j)))
	return b.and(alive, b.xor(b.or(third(mixed)(j), uneven), pairFour(j)))
}

// lifeLike looks the total up in Work.terms.
func lifeLike(b *block, g geometry, cells plane, j int) value {
	t, centre := b.total(g, cells, j), cells(j)
	plus := func(x, y, z value) value {
		return b.fuse(x, y, z, func(x, y, z value) value { return b.xor(x, b.and(y, z)) })
	}
	with := func(pairs int) value {
		term := func(i int) value { return b.constant(terms, 4*pairs+i) }
		switch pairs {
		case 0: // no live centre has a total of 0
			return plus(term(0), t.odd, plus(term(2), centre, term(3)))
		case 4: // no dead centre has a total of 9
			return plus(term(0), centre, plus(term(1), t.odd, term(3)))
		}
		return plus(plus(term(0), centre, term(1)), t.odd, plus(term(2), centre, term(3)))
	}
	oneTwo, bothTwos := b.xor(t.twoA, t.twoB), b.and(t.twoA, t.twoB)
	odd := b.choose(t.four, with(3), with(1))
	even := b.choose(b.xor(t.four, bothTwos), with(2), b.choose(t.four, with(4), with(0)))
	return b.choose(oneTwo, odd, even)
}

// isotropicInputs stores the planes that Work.gates decide by.
func isotropicInputs(b *block, g geometry, cells plane, j int) {
	put := func(plane int, v value) { b.store(planes, plane*span/b.lanes+j, v) }
	for y, down := range []func(plane) plane{g.north, same, g.south} {
		for x, across := range []func(plane) plane{g.west, same, g.east} {
			put(3*y+x, down(across(cells))(j))
		}
	}
	t := b.total(g, cells, j)
	put(planeTotal, t.odd)
	put(planeTotal+1, b.xor(t.twoA, t.twoB))
	put(planeTotal+2, b.fuse(t.four, t.twoA, t.twoB, func(x, y, z value) value { return b.xor(x, b.and(y, z)) }))
}
