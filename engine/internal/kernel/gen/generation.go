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
		// Only the vector that comes over the end is rotated, and a schedule may place that by itself.
		north: func(p plane) plane {
			over := b.named("north", func(int) value { return b.rotate(p(last), 1) })
			return func(j int) value {
				if j == 0 {
					return over(j)
				}
				return p(j - 1)
			}
		},
		south: func(p plane) plane {
			over := b.named("south", func(int) value { return b.rotate(p(0), -1) })
			return func(j int) value {
				if j == last {
					return over(j)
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

// total is the number alive in a 3x3 block: odd + 2·(twoA + twoB) + 4·four.
type total struct{ odd, twoA, twoB, four value }

func (b *block) total(g geometry, cells plane, j int) (t total) {
	west, east := g.west(cells), g.east(cells)
	ones := func(j int) value { return b.sum(west(j), east(j), cells(j)) }
	twos := func(j int) value { return b.carry(west(j), east(j), cells(j)) }
	down := func(p plane) (sum, carry value) {
		x, y, z := g.north(p)(j), p(j), g.south(p)(j)
		return b.sum(x, y, z), b.carry(x, y, z)
	}
	t.odd, t.twoA = down(ones)
	t.twoB, t.four = down(twos)
	return t
}

// Rows are taken in pairs. These give a plane at the upper and the lower row of
// a cell's pair, and at the third row that touches the cell.
func (g geometry) upper(p plane) plane { return byParity(p, g.north(p)) }
func (g geometry) lower(p plane) plane { return byParity(g.south(p), p) }
func (g geometry) third(p plane) plane { return byParity(g.north(p), g.south(p)) }

func byParity(even, odd plane) plane {
	return func(j int) value { return []plane{even, odd}[j%2](j) }
}

// life is B3/S23. Two rows that touch both need their own sum, so a few gates
// prepare that once for the pair, and the rest add the third row and decide.
// Both circuits come from a search for the fewest gates; the tests try every neighbourhood.
func life(b *block, g geometry, cells plane) plane {
	if b.ternary {
		return ternaryLife(b, g, cells)
	}
	return binaryLife(b, g, cells)
}

func ternaryLife(b *block, g geometry, cells plane) plane {
	gate := func(name string, table int, x, y, z plane) plane {
		return b.named(name, func(j int) value { return b.emit(op{code: opTernary, in: [3]value{x(j), y(j), z(j)}, n: table}) })
	}
	west, east := b.named("west", g.west(cells)), b.named("east", g.east(cells))
	ones := gate("ones", 0x96, west, east, cells)
	// An instruction overwrites an input, so having ones stand in for west saves a copy.
	twos := gate("twos", 0x8e, ones, east, cells)

	odd := pointwise(b.xor)(g.upper(ones), g.lower(ones))
	p := gate("p", 0xbd, g.upper(twos), g.lower(twos), g.lower(ones))
	q := gate("q", 0xca, p, g.upper(twos), g.upper(ones))
	r := gate("r", 0x12, p, odd, g.upper(ones))

	s := gate("s", 0x16, q, g.lower(twos), g.third(twos))
	t := gate("t", 0x4d, odd, g.third(ones), cells)
	return gate("next", 0x92, gate("u", 0x8c, t, s, g.third(ones)), t, r)
}

func binaryLife(b *block, g geometry, cells plane) plane {
	xor, or, and, andNot := pointwise(b.xor), pointwise(b.or), pointwise(b.and), pointwise(b.andNot)
	// Whether neighbours differ is worked out once, and moved to the cell on the other side.
	unlikeWest := xor(cells, g.west(cells))
	unlikeEast := g.east(unlikeWest)
	if g.walled {
		unlikeEast = xor(cells, g.east(cells))
	}
	ones := b.named("ones", xor(g.west(cells), unlikeEast))
	mixed := b.named("mixed", or(unlikeWest, unlikeEast)) // one or two of the three
	twos := xor(ones, mixed)
	unlikeSouth := xor(ones, g.south(ones))
	unlikeThird := byParity(g.north(unlikeSouth), unlikeSouth)
	if g.walled {
		unlikeThird = xor(ones, g.third(ones))
	}
	pairOnes, pairTwos := xor(g.upper(ones), g.lower(ones)), xor(g.upper(twos), g.lower(twos))
	pairFour := and(g.upper(twos), g.lower(twos))

	partner := byParity(g.south(ones), g.north(ones))
	uneven := or(pairOnes, unlikeThird)
	alive := andNot(or(cells, xor(partner, unlikeThird)), xor(xor(pairTwos, g.third(twos)), uneven))
	return b.named("next", and(alive, xor(or(g.third(mixed), uneven), pairFour)))
}

// pointwise makes an operation on planes of one on vectors.
func pointwise(f func(x, y value) value) func(p, q plane) plane {
	return func(p, q plane) plane { return func(j int) value { return f(p(j), q(j)) } }
}

// lifeLike looks the total up in Work.terms.
func lifeLike(b *block, g geometry, cells plane) plane {
	return b.named("next", func(j int) value { return b.lookUp(b.total(g, cells, j), cells(j)) })
}

func (b *block) lookUp(t total, centre value) value {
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
