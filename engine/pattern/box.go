package pattern

import "iter"

// Box is the rectangle of cells from Min up to, but not including, Max.
type Box struct{ Min, Max Cell }

// Width is the number of columns.
func (b Box) Width() int { return b.Max.X - b.Min.X }

// Height is the number of rows.
func (b Box) Height() int { return b.Max.Y - b.Min.Y }

// Centre returns the cell in the middle of b.
func (b Box) Centre() Cell { return b.Min.Add(Cell{b.Width() / 2, b.Height() / 2}) }

// Empty reports whether b holds no cell.
func (b Box) Empty() bool { return b.Min.X >= b.Max.X || b.Min.Y >= b.Max.Y }

// Has reports whether c lies in b.
func (b Box) Has(c Cell) bool {
	return b.Min.X <= c.X && c.X < b.Max.X && b.Min.Y <= c.Y && c.Y < b.Max.Y
}

// Shift returns b displaced by d.
func (b Box) Shift(d Cell) Box { return Box{b.Min.Add(d), b.Max.Add(d)} }

// Grow returns b with n more cells on every side.
func (b Box) Grow(n int) Box { return Box{b.Min.Sub(Cell{n, n}), b.Max.Add(Cell{n, n})} }

// Union returns the smallest box that holds b and c.
func (b Box) Union(c Box) Box {
	switch {
	case b.Empty():
		return c
	case c.Empty():
		return b
	}
	return Box{
		Cell{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y)},
		Cell{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y)},
	}
}

// Intersect returns the cells common to b and c. The result may be empty.
func (b Box) Intersect(c Box) Box {
	return Box{
		Cell{max(b.Min.X, c.Min.X), max(b.Min.Y, c.Min.Y)},
		Cell{min(b.Max.X, c.Max.X), min(b.Max.Y, c.Max.Y)},
	}
}

// Box returns the box that holds c alone.
func (c Cell) Box() Box { return Box{c, Cell{c.X + 1, c.Y + 1}} }

// Contains reports whether c, which must not be empty, lies within b.
func (b Box) Contains(c Box) bool { return b.Intersect(c) == c }

// Cells yields the cells of b in reading order.
func (b Box) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for y := b.Min.Y; y < b.Max.Y; y++ {
			for x := b.Min.X; x < b.Max.X; x++ {
				if !yield(Cell{x, y}) {
					return
				}
			}
		}
	}
}
