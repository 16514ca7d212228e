// Package pattern holds finite sets of live cells and their geometry.
package pattern

import (
	"cmp"
	"slices"
	"strings"
)

// Cell is a position, or a displacement. X grows rightwards and Y downwards.
type Cell struct{ X, Y int }

// Add returns c displaced by d.
func (c Cell) Add(d Cell) Cell { return Cell{c.X + d.X, c.Y + d.Y} }

// Sub returns the displacement from d to c.
func (c Cell) Sub(d Cell) Cell { return Cell{c.X - d.X, c.Y - d.Y} }

// Times returns the displacement c repeated n times.
func (c Cell) Times(n int) Cell { return Cell{c.X * n, c.Y * n} }

// Compare orders cells as text is read: by row, then by column.
func Compare(a, b Cell) int {
	if a.Y != b.Y {
		return cmp.Compare(a.Y, b.Y)
	}
	return cmp.Compare(a.X, b.X)
}

// Pattern is a set of live cells, in reading order and without repeats.
// Methods never change their receiver.
type Pattern []Cell

// New makes a pattern of cells in any order. It takes over the slice.
func New(cells []Cell) Pattern {
	slices.SortFunc(cells, Compare)
	return slices.Compact(cells)
}

// FromRows reads a drawing in which 'o' is alive and the top left is (0, 0).
func FromRows(rows ...string) Pattern {
	var p Pattern
	for y, row := range rows {
		for x := range len(row) {
			if row[x] == 'o' {
				p = append(p, Cell{x, y})
			}
		}
	}
	return p
}

// Rows draws the part of p inside b with 'o' and '.'.
func (p Pattern) Rows(b Box) []string {
	rows := make([]string, 0, b.Height())
	p = p.Within(b)
	for y := b.Min.Y; y < b.Max.Y; y++ {
		row := []byte(strings.Repeat(".", b.Width()))
		for ; len(p) > 0 && p[0].Y == y; p = p[1:] {
			row[p[0].X-b.Min.X] = 'o'
		}
		rows = append(rows, string(row))
	}
	return rows
}

// Has reports whether c is alive.
func (p Pattern) Has(c Cell) bool {
	_, found := slices.BinarySearchFunc(p, c, Compare)
	return found
}

// Equal reports whether p and q have the same cells in the same place.
func (p Pattern) Equal(q Pattern) bool { return slices.Equal(p, q) }

// ShiftTo reports whether q is p displaced, and by how much.
func (p Pattern) ShiftTo(q Pattern) (Cell, bool) {
	if len(p) != len(q) || len(p) == 0 {
		return Cell{}, len(p) == len(q)
	}
	d := q[0].Sub(p[0])
	for i, c := range p {
		if c.Add(d) != q[i] {
			return Cell{}, false
		}
	}
	return d, true
}

// Box returns the bounding box, which is the zero Box for no cells.
func (p Pattern) Box() Box {
	if len(p) == 0 {
		return Box{}
	}
	left, right := p[0].X, p[0].X
	for _, c := range p {
		left, right = min(left, c.X), max(right, c.X)
	}
	return Box{Cell{left, p[0].Y}, Cell{right + 1, p[len(p)-1].Y + 1}}
}

// Shift returns p displaced by d.
func (p Pattern) Shift(d Cell) Pattern {
	q := make(Pattern, len(p))
	for i, c := range p {
		q[i] = c.Add(d)
	}
	return q
}

// AtOrigin returns p with the top left of its box at (0, 0).
func (p Pattern) AtOrigin() Pattern { return p.Shift(Cell{}.Sub(p.Box().Min)) }

// Map returns the set of the images of p's cells.
func (p Pattern) Map(f func(Cell) Cell) Pattern {
	q := make([]Cell, len(p))
	for i, c := range p {
		q[i] = f(c)
	}
	return New(q)
}

// Within returns the cells of p that lie in b.
func (p Pattern) Within(b Box) Pattern {
	return slices.DeleteFunc(slices.Clone(p), func(c Cell) bool { return !b.Has(c) })
}

// Union returns the cells alive in p or q.
func (p Pattern) Union(q Pattern) Pattern { return merge(p, q, true, true) }

// Intersect returns the cells alive in both p and q.
func (p Pattern) Intersect(q Pattern) Pattern { return merge(p, q, false, true) }

// Xor returns the cells alive in just one of p and q.
func (p Pattern) Xor(q Pattern) Pattern { return merge(p, q, true, false) }

// merge keeps the cells that are in one pattern only, or in both, or either sort.
func merge(p, q Pattern, inOne, inBoth bool) Pattern {
	var kept Pattern
	for len(p) > 0 && len(q) > 0 {
		c, keep := p[0], inOne
		switch order := Compare(p[0], q[0]); {
		case order < 0:
			p = p[1:]
		case order > 0:
			c, q = q[0], q[1:]
		default:
			keep, p, q = inBoth, p[1:], q[1:]
		}
		if keep {
			kept = append(kept, c)
		}
	}
	if inOne {
		kept = append(append(kept, p...), q...)
	}
	return kept
}
