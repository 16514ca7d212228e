package main

// routine is one generated function.
type routine struct {
	name   string
	params string
	body   []part
}

// part is a block, or a loop around some parts.
type part struct {
	block *block
	loop  loop
	body  []part
}

type loop int

const (
	overGenerations loop = 1 + iota // as many as the argument says
	overHalo                        // halo generations
	overGates
)

// family is a kind of rule. next is nil for the isotropic one, which runs gates.
type family struct {
	name string
	next func(b *block, g geometry, cells plane, j int) value
}

var families = []family{{"life", life}, {"lifeLike", lifeLike}, {"isotropic", nil}}

func (m machine) part(describe func(b *block)) part {
	b := &block{machine: m, made: map[op]*op{}}
	describe(b)
	return part{block: b}
}

// height is the number of vectors in a window.
func (m machine) height() int { return span / m.lanes }

// routines returns f's Round, Trace and Boards. Round is left out where it
// would be hardly faster than Trace.
func (m machine) routines(f family) (all []routine) {
	const tileParams = "t *Tile, from int, w *Work"
	name := func(job string) string { return f.name + job + m.name }
	if f.name == "life" || f.next != nil && m.ternary {
		all = append(all, routine{name("Round"), tileParams, m.round(f)})
	}
	return append(all,
		routine{name("Trace"), tileParams + ", generations int", m.trace(f)},
		routine{name("Boards"), "w *Work, generations int, boards []uint64", m.boards(f)})
}

func (m machine) round(f family) []part {
	if m.height() > vectors {
		return m.throughMemory(overHalo, m.generation(f, (*block).windowGeometry, state, m.height(),
			func(b *block, j int, next value) { b.store(state, j, next) }))
	}
	// The whole window fits in registers, and stays there.
	return []part{m.part(func(b *block) {
		cells := b.evaluated(b.gather)
		for range halo {
			before := cells
			cells = b.evaluated(func(j int) value { return f.next(b, b.windowGeometry(), before, j) })
		}
		b.keep(cells, false)
	})}
}

// evaluated works out the whole of a plane now.
func (b *block) evaluated(p plane) plane {
	all := make([]value, b.height())
	for j := range all {
		all[j] = p(j)
	}
	return func(j int) value { return all[j] }
}

func (m machine) trace(f family) []part {
	return m.throughMemory(overGenerations, m.generation(f, (*block).windowGeometry, state, m.height(),
		func(b *block, j int, next value) {
			next = b.and(next, b.load(open, j))
			b.store(state, j, next)
			b.store(trail, j, b.or(next, b.load(trail, j)))
		}))
}

func (m machine) boards(f family) []part {
	return []part{{loop: overGenerations, body: m.generation(f, (*block).boardGeometry, boards, vectors,
		func(b *block, j int, next value) { b.store(boards, j, b.and(next, b.constant(edges, edgeCells))) })}}
}

// throughMemory steps a window that is kept in Work.State between generations.
func (m machine) throughMemory(over loop, generation []part) []part {
	return []part{
		m.part(func(b *block) {
			for j := range m.height() {
				b.store(state, j, b.gather(j))
			}
		}),
		{loop: over, body: generation},
		m.part(func(b *block) { b.keep(func(j int) value { return b.load(state, j) }, over == overGenerations) }),
	}
}

// generation steps the first n vectors of an array, and hands each result to put.
func (m machine) generation(f family, shape func(*block) geometry, from array, n int, put func(*block, int, value)) []part {
	pass := func(do func(b *block, cells plane, j int)) part {
		return m.part(func(b *block) {
			for j := range n {
				do(b, func(j int) value { return b.load(from, j) }, j)
			}
		})
	}
	if f.next != nil {
		return []part{pass(func(b *block, cells plane, j int) { put(b, j, f.next(b, shape(b), cells, j)) })}
	}
	return []part{
		pass(func(b *block, cells plane, j int) { isotropicInputs(b, shape(b), cells, j) }),
		{loop: overGates, body: []part{pass(func(b *block, _ plane, j int) {
			p := gatePlanes
			b.store(p[3], j, b.choose(b.load(p[0], j), b.load(p[1], j), b.load(p[2], j)))
		})}},
		pass(func(b *block, _ plane, j int) { put(b, j, b.load(planes, planeNext*m.height()+j)) }),
	}
}

// gather returns vector j of the tile with its halo filled from the eight around it.
func (b *block) gather(j int) value {
	slot := func(row int) int { return row%b.height()*b.lanes + row/b.height() }
	var columns [3]value
	for x := range columns {
		columns[x] = b.load(near[3+x], j)
		if j < halo {
			columns[x] = b.setLane(columns[x], 0, address{near[x], slot(j + side)})
		} else if row := span - b.height() + j; row >= span-halo {
			columns[x] = b.setLane(columns[x], b.lanes-1, address{near[6+x], slot(row - side)})
		}
	}
	return b.fuse(b.right(columns[0], side), b.left(columns[2], side), columns[1],
		func(x, y, z value) value { return b.or(b.or(x, y), z) })
}

// keep stores the tile's own cells and reports which columns changed. With
// seams, the old window may hold cells copied from the far side of a torus.
func (b *block) keep(cells plane, seams bool) {
	var top, middle, bottom value
	for j := range b.height() {
		mask := b.load(own, j)
		now, before := b.and(cells(j), mask), b.load(near[4], j)
		b.store(out, j, now)
		if seams {
			before = b.and(before, mask)
		}
		// With eight lanes the two bands take up all the vectors between them.
		band := &middle
		if j >= halo && j < 2*halo {
			band = &top
		} else if j >= b.height()-2*halo && j < b.height()-halo {
			band = &bottom
		}
		if *band == nil {
			*band = b.xor(now, before)
		} else {
			*band = b.fuse(*band, now, before, func(x, y, z value) value { return b.or(x, b.xor(y, z)) })
		}
	}
	all := b.or(top, bottom)
	if middle != nil {
		all = b.or(all, middle)
	}
	for i, v := range []value{all, top, bottom} {
		b.store(changed, i*maxLanes/b.lanes, v)
	}
}

// pointers lists those that the parts use, in order of first use.
func pointers(parts []part, gates bool) (all []*pointer) {
	seen := map[*pointer]bool{nil: true}
	walk(parts, func(b *block) {
		for _, o := range b.live() {
			if p := o.at.from; !seen[p] && (p.gate != 0) == gates {
				seen[p], all = true, append(all, p)
			}
		}
	})
	return all
}

func walk(parts []part, visit func(*block)) {
	for _, p := range parts {
		if p.block != nil {
			visit(p.block)
		}
		walk(p.body, visit)
	}
}
