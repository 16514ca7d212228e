package object

import (
	"iter"
	"math"
	"math/bits"

	"lifezoo/engine"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// Step returns p one generation on. It works cell by cell, which suits the
// few cells of an object; package engine is for everything larger.
func Step(u rule.Universe, p pattern.Pattern) pattern.Pattern {
	next := make(pattern.Pattern, 0, len(p)+len(p)/2)
	scan(withSeams(u.Grid, p), func(b *block) {
		if u.Rule.Next(b.live) && inside(u.Grid, b.centre) {
			next = append(next, b.centre)
		}
	})
	return next
}

// evolution yields p and every generation after it.
func evolution(u rule.Universe, p pattern.Pattern) iter.Seq[pattern.Pattern] {
	const worthAWorld = 20_000 // cells stepped
	return func(yield func(pattern.Pattern) bool) {
		phase := p
		for stepped := 0; stepped < worthAWorld || len(phase) < 100; stepped += len(phase) {
			if !yield(phase) {
				return
			}
			phase = Step(u, phase)
		}
		w := engine.New(engine.Kernel{}, u)
		for w.Load(phase); yield(w.Cells()); {
			w.Run(1)
		}
	}
}

func inside(g rule.Grid, c pattern.Cell) bool { return !g.Bounded() || g.Box().Has(c) }

// block is the 3x3 neighbourhood of one cell.
type block struct {
	centre pattern.Cell
	live   rule.Neighbourhood
	after  [3]int // for each row, the index in the pattern just past its live cells
}

// cells calls visit with the bit and the pattern index of each live cell.
func (b *block) cells(visit func(bit rule.Neighbourhood, index int)) {
	for row, after := range b.after {
		rest := b.live & (7 << (3 * row))
		for index := after - bits.OnesCount16(uint16(rest)); rest != 0; index++ {
			visit(rest&-rest, index)
			rest &= rest - 1
		}
	}
}

// scan visits, in reading order, every block that holds a live cell.
func scan(p pattern.Pattern, visit func(*block)) {
	var b block
	b.centre.Y = math.MinInt + 2
	for top := 0; top < len(p); {
		b.centre.Y = max(b.centre.Y+1, p[top].Y-1)
		var ends [3]int
		end := top
		for row := range ends {
			b.after[row] = end
			for end < len(p) && p[end].Y == b.centre.Y-1+row {
				end++
			}
			ends[row] = end
		}
		top = ends[0]
		scanRow(p, &b, &ends, visit)
	}
}

// scanRow slides b along its three rows, jumping over empty stretches.
func scanRow(p pattern.Pattern, b *block, ends *[3]int, visit func(*block)) {
	const leftColumns = 0b011_011_011
	for b.live = 0; ; visit(b) {
		b.live = b.live >> 1 & leftColumns
		b.centre.X++
		if b.live == 0 {
			first := math.MaxInt
			for row, i := range b.after {
				if i < ends[row] {
					first = min(first, p[i].X)
				}
			}
			if first == math.MaxInt {
				return
			}
			b.centre.X = first - 1
		}
		for row, i := range b.after {
			if i < ends[row] && p[i].X == b.centre.X+1 {
				b.live |= 4 << (3 * row)
				b.after[row]++
			}
		}
	}
}

// withSeams returns p as the cells of a torus see it: each edge is repeated beyond the opposite one.
func withSeams(g rule.Grid, p pattern.Pattern) pattern.Pattern {
	if !g.Wrap {
		return p
	}
	return p.Union(g.Rim(p, 1))
}
