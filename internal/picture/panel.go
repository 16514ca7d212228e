package picture

import (
	"image"

	"lifezoo/engine/pattern"
)

const (
	wallWidth = 3
	// Cells of fewer pixels than this have no lines between them.
	linedCell = 5
)

// panel is a view of a figure at some scale. One of its two scales is 1.
type panel struct {
	Figure
	view                      pattern.Box
	pixelsPerDot, cellsPerDot int
	follow                    bool // keep a spaceship in place and move the grid
}

// panel fits the view into a square of the given side, walls included.
func (f Figure) panel(side, maxCell int, follow bool) panel {
	p := panel{Figure: f, view: f.view(1), follow: follow && f.moves() && !f.Grid.Bounded()}
	if p.follow {
		var box pattern.Box
		for t, phase := range f.Phases {
			box = box.Union(phase.Box().Shift(pattern.Cell{}.Sub(f.travel(t, 1))))
		}
		p.view = box.Grow(2)
	}
	cells, room := max(p.view.Width(), p.view.Height()), side-2*wallWidth
	p.pixelsPerDot, p.cellsPerDot = max(1, min(maxCell, room/cells)), ceilDiv(cells, room)
	return p
}

// travel is how far a spaceship has gone after t generations, in parts of a cell.
func (f Figure) travel(t, parts int) pattern.Cell {
	d := f.Shift.Times(t * parts)
	return pattern.Cell{X: d.X / f.Period, Y: d.Y / f.Period}
}

func (p panel) size() image.Point {
	dots := image.Pt(ceilDiv(p.view.Width(), p.cellsPerDot), ceilDiv(p.view.Height(), p.cellsPerDot))
	return dots.Mul(p.pixelsPerDot).Add(image.Pt(2*wallWidth, 2*wallWidth))
}

// draw puts phase t with the panel's top left at the given point.
func (p panel) draw(c canvas, at image.Point, t int) {
	outer := image.Rectangle{at, at.Add(p.size())}
	inner := outer.Inset(wallWidth)
	view, origin, step := p.view, inner.Min, p.pixelsPerDot
	if p.follow {
		whole := p.travel(t, 1)
		part := p.travel(t, step).Sub(whole.Times(step))
		view, origin = view.Shift(whole), origin.Sub(image.Pt(part.X, part.Y))
	}
	c.fill(inkPanel, inner)
	gap := 0
	if step >= linedCell {
		gap = 1
		c.fill(inkLine, gridLines(inner, origin, step)...)
	}
	d := p.dots(p.Phases[t], view, p.cellsPerDot)
	for _, i := range []ink{inkStator, inkRotor} {
		c.fill(i, d.boxes(i, origin, step, gap)...)
	}
	c.fill(inkText, p.walls(outer)...)
}

func gridLines(inner image.Rectangle, origin image.Point, step int) (lines []image.Rectangle) {
	add := func(line image.Rectangle) {
		if line.In(inner) {
			lines = append(lines, line)
		}
	}
	for x := origin.X - 1; x < inner.Max.X-1; x += step {
		add(image.Rect(x, inner.Min.Y, x+1, inner.Max.Y))
	}
	for y := origin.Y - 1; y < inner.Max.Y-1; y += step {
		add(image.Rect(inner.Min.X, y, inner.Max.X, y+1))
	}
	return lines
}

// boxes returns the pixels of the dots of one ink. Dots with no gap are joined in rows.
func (d dots) boxes(i ink, origin image.Point, step, gap int) (boxes []image.Rectangle) {
	for at, dot := range d.inks {
		if dot != i {
			continue
		}
		corner := origin.Add(image.Pt(at%d.width, at/d.width).Mul(step))
		box := image.Rectangle{corner, corner.Add(image.Pt(step-gap, step-gap))}
		if last := len(boxes) - 1; last >= 0 && boxes[last].Max == image.Pt(box.Min.X, box.Max.Y) {
			boxes[last].Max = box.Max
		} else {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

// walls returns the grid's edges: solid for walls, dashed for a torus.
func (p panel) walls(outer image.Rectangle) (boxes []image.Rectangle) {
	add := func(present bool, wall image.Rectangle, along image.Point) {
		const dash = 6
		switch {
		case present && p.Grid.Wrap:
			for at := wall.Min; at.In(wall); at = at.Add(along.Mul(2 * dash)) {
				boxes = append(boxes, wall.Intersect(image.Rectangle{at, at.Add(image.Pt(dash, dash))}))
			}
		case present:
			boxes = append(boxes, wall)
		}
	}
	e, inner := p.edges(p.view), outer.Inset(wallWidth)
	add(e.left, image.Rectangle{outer.Min, image.Pt(inner.Min.X, outer.Max.Y)}, image.Pt(0, 1))
	add(e.right, image.Rectangle{image.Pt(inner.Max.X, outer.Min.Y), outer.Max}, image.Pt(0, 1))
	add(e.top, image.Rectangle{outer.Min, image.Pt(outer.Max.X, inner.Min.Y)}, image.Pt(1, 0))
	add(e.bottom, image.Rectangle{image.Pt(outer.Min.X, inner.Max.Y), outer.Max}, image.Pt(1, 0))
	return boxes
}
