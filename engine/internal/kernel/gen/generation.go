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

// add returns the two bits of x+y+z.
func (b *block) add(x, y, z value) (sum, carry value) {
	sum = b.fuse(x, y, z, func(x, y, z value) value { return b.xor(b.xor(x, y), z) })
	carry = b.fuse(x, y, z, func(x, y, z value) value {
		if b.selects {
			return b.choose(b.xor(x, y), z, x)
		}
		return b.or(b.and(x, y), b.and(b.xor(x, y), z))
	})
	return sum, carry
}

// across returns the two bits of the sum of each cell and the two beside it.
func (b *block) across(g geometry, cells plane) (ones, twos plane) {
	row := func(j int) (value, value) { return b.add(g.west(cells)(j), g.east(cells)(j), cells(j)) }
	ones = func(j int) value { sum, _ := row(j); return sum }
	twos = func(j int) value { _, carry := row(j); return carry }
	return ones, twos
}

// total is the number alive in a 3x3 block: odd + 2·(twoA + twoB) + 4·four.
type total struct{ odd, twoA, twoB, four value }

func (b *block) total(g geometry, cells plane, j int) (t total) {
	ones, twos := b.across(g, cells)
	t.odd, t.twoA = b.add(g.north(ones)(j), ones(j), g.south(ones)(j))
	t.twoB, t.four = b.add(g.north(twos)(j), twos(j), g.south(twos)(j))
	return t
}

// life is B3/S23. Two rows that touch both need their own sum, so a few gates
// prepare that once for the pair, and the rest add the third row and decide.
// Both circuits come from a search for the fewest gates; the tests try every neighbourhood.
func life(b *block, g geometry, cells plane, j int) value {
	upper, lower, third := same, g.south, g.north
	if j%2 == 1 {
		upper, lower, third = g.north, same, g.south
	}
	if !b.ternary {
		unlike := func(p plane) plane { return func(j int) value { return b.xor(p(j), cells(j)) } }
		unlikeWest := unlike(g.west(cells))
		unlikeEast := g.east(unlikeWest)
		if g.walled {
			unlikeEast = unlike(g.east(cells))
		}
		ones := func(j int) value { return b.xor(g.west(cells)(j), unlikeEast(j)) }
		mixed := func(j int) value { return b.or(unlikeWest(j), unlikeEast(j)) } // one or two of the three
		twos := func(j int) value { return b.xor(mixed(j), ones(j)) }

		pairOnes, pairTwos := b.xor(upper(ones)(j), lower(ones)(j)), b.xor(upper(twos)(j), lower(twos)(j))
		pairFour := b.and(upper(twos)(j), lower(twos)(j))
		joint := b.xor(third(ones)(j), ones(j)) // the next pair needs it too

		uneven := b.or(pairOnes, joint)
		p := b.xor(pairFour, b.or(third(mixed)(j), uneven))
		q := b.xor(b.xor(pairTwos, third(twos)(j)), uneven)
		return b.andNot(b.and(p, b.or(cells(j), b.xor(pairOnes, third(ones)(j)))), q)
	}
	gate := func(table int, x, y, z value) value {
		return b.emit(op{code: opTernary, in: [3]value{x, y, z}, n: table})
	}
	ones, twos := b.across(g, cells)
	upperOnes, upperTwos, lowerOnes, lowerTwos := upper(ones)(j), upper(twos)(j), lower(ones)(j), lower(twos)(j)
	p := gate(0x18, upperOnes, upperTwos, lowerTwos)
	q := gate(0xd8, upperTwos, lowerOnes, p)
	r := gate(0x7e, upperOnes, lowerOnes, p)
	odd := b.xor(upperOnes, lowerOnes)

	s := gate(0x16, lowerTwos, third(twos)(j), q)
	t := gate(0x8e, third(ones)(j), cells(j), odd)
	return gate(0x86, r, t, gate(0xc8, third(ones)(j), s, t))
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
