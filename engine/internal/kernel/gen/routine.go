package main

// routine is one generated function.
type routine struct {
	field  string // of Kernel or Stepper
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
	next func(b *block, g geometry, cells plane) plane
}

var families = []family{{"life", life}, {"lifeLike", lifeLike}, {"isotropic", nil}}

func (m machine) part(describe func(b *block)) part {
	b := &block{machine: m, made: map[op]*op{}}
	describe(b)
	return part{block: b}
}

// height is the number of vectors in a window.
func (m machine) height() int { return span / m.lanes }

const windowParams = "v *Window, layer int, w *Work"

// moves returns the routines that carry a window between its tiles and Work.State.
func (m machine) moves() []routine {
	return []routine{
		{"Gather", "gather" + m.name, windowParams, []part{m.part(func(b *block) {
			cells := b.gather()
			for j := range m.height() {
				b.store(state, j, cells(j))
				b.store(before, j, cells(j))
			}
		})}},
		{"scatter", "scatter" + m.name, windowParams, []part{m.part(func(b *block) {
			columns := b.scatter(givenTiles, b.plane(state), b.plane(before))
			for group := range m.height() / blockSide {
				b.store(changed, group, columns(group))
			}
		})}},
		{"addTrail", "addTrail" + m.name, windowParams, []part{m.part(func(b *block) { b.addTrail(b.plane(seen)) })}},
	}
}

// steppers returns the routines of one family of rules.
func (m machine) steppers(f family) []routine {
	loopOf := func(over loop, shape func(*block) geometry, cells array, n int, put func(*block, int, value)) []part {
		return []part{{loop: over, body: m.generation(f, shape, cells, n, put)}}
	}
	onBoards := func(name string, shape func(*block) geometry) routine {
		return routine{name, f.name + name + m.name, "w *Work, generations int, boards []uint64",
			loopOf(overGenerations, shape, boards, vectors, func(b *block, j int, next value) {
				b.store(boards, j, b.and(next, b.constant(edges, edgeCells)))
			})}
	}
	rounds := []routine{{"step", f.name + "Step" + m.name, "w *Work",
		loopOf(overHalo, (*block).windowGeometry, state, m.height(), func(b *block, j int, next value) {
			b.store(state, j, next)
		})}}
	if m.ternary && f.next != nil || m.blends && f.name == "life" {
		rounds = m.wholeRounds(f)
	}
	return append(rounds,
		routine{"Trace", f.name + "Trace" + m.name, "w *Work, generations int",
			loopOf(overGenerations, (*block).windowGeometry, state, m.height(), func(b *block, j int, next value) {
				next = b.and(next, b.load(open, j))
				b.store(state, j, next)
				b.store(seen, j, b.or(next, b.load(seen, j)))
			})},
		onBoards("Walled", (*block).walledGeometry),
		onBoards("Torus", (*block).torusGeometry),
	)
}

// generation steps the first n vectors of an array, and hands each result to put.
func (m machine) generation(f family, shape func(*block) geometry, from array, n int, put func(*block, int, value)) []part {
	if f.next != nil {
		return []part{m.part(func(b *block) {
			next := f.next(b, shape(b), b.plane(from))
			b.named("store", func(j int) value {
				put(b, j, next(j))
				return next(j)
			})
			b.follow(m.generationSchedule(), n)
		})}
	}
	pass := func(do func(b *block, j int)) part {
		return m.part(func(b *block) {
			for j := range n {
				do(b, j)
			}
		})
	}
	return []part{
		pass(func(b *block, j int) { isotropicInputs(b, shape(b), b.plane(from), j) }),
		{loop: overGates, body: []part{pass(func(b *block, j int) {
			p := gatePlanes
			b.store(p[3], j, b.choose(b.load(p[0], j), b.load(p[1], j), b.load(p[2], j)))
		})}},
		pass(func(b *block, j int) { put(b, j, b.load(planes, planeNext*m.height()+j)) }),
	}
}

// pointers lists those that the parts use, in order of first use.
func pointers(parts []part, gates bool) (all []*pointer) {
	seen := map[*pointer]bool{nil: true}
	walk(parts, func(b *block) {
		for _, o := range b.live() {
			if p := o.at.from; !seen[p] && p.gate == gates {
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
