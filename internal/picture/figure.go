// Package picture draws patterns and plots: in the terminal, and as PNG, SVG
// and GIF. Whatever the size of a pattern, its picture has a bounded size.
// Titles are drawn as given, so callers first remove control characters.
package picture

import (
	"slices"

	"lifezoo/engine/object"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

const (
	// MaxFrames is the greatest number of generations in an animation.
	MaxFrames = 1000
	// MaxPanels is the greatest number of phases drawn side by side.
	MaxPanels = 64
	// MaxCells is how many live cells, over all its phases, end a figure early.
	MaxCells = 2_000_000

	// A run of more generations than this skips some.
	runSteps = 300
	// A grid with longer sides than this is cropped to its live cells.
	wholeGridSide = 48
)

// Figure is a pattern to draw, in one or more generations.
type Figure struct {
	Title, Caption string
	Grid           rule.Grid         // its edges are drawn if it is bounded
	Phases         []pattern.Pattern // none for a thing that has no picture
	First          int               // the generation of the first phase
	generations    []int             // of each phase, if they are not successive
	sampled        bool              // generations are skipped, so rotor cannot be told from stator

	// If it repeats. Phases may stop short of the period.
	Period int
	Shift  pattern.Cell
	Stator pattern.Pattern
}

// Snapshot is the figure of one generation of p.
func Snapshot(g rule.Grid, p pattern.Pattern) Figure {
	return Figure{Grid: g, Phases: []pattern.Pattern{p}}
}

// OfObject is the figure of at most the first n phases of o.
func OfObject(o *object.Object, n int) Figure {
	f := Figure{Grid: o.Universe.Grid, Period: o.Period, Shift: o.Shift, Stator: o.Stator()}
	cells := 0
	for p := range o.Phases() {
		f.Phases = append(f.Phases, p)
		if cells += len(p); len(f.Phases) >= n || cells >= MaxCells {
			break
		}
	}
	return f
}

// OfPattern is the figure of p's cycle, if p repeats within MaxFrames
// generations and MaxCells cells, and otherwise of p alone.
func OfPattern(u rule.Universe, p pattern.Pattern) Figure {
	f := Snapshot(u.Grid, p)
	stator := p
	for q, cells := p, len(p); len(q) > 0 && len(f.Phases) <= MaxFrames && cells <= MaxCells; cells += len(q) {
		q = object.Step(u, q)
		if shift, ok := p.ShiftTo(q); ok && (shift == pattern.Cell{} || !u.Grid.Bounded()) {
			f.Period, f.Shift = len(f.Phases), shift
			if !f.moves() {
				f.Stator = stator
			}
			return f
		}
		f.Phases, stator = append(f.Phases, q), stator.Intersect(q)
	}
	return Snapshot(u.Grid, p)
}

// OfRun is the figure of a run from start to end, which is the given number of
// generations later. A long or crowded run is sampled at even steps, for which
// advance evolves a pattern.
func OfRun(g rule.Grid, start, end pattern.Pattern, generations int, advance func(pattern.Pattern, int) (pattern.Pattern, error)) (Figure, error) {
	steps := min(generations, runSteps, max(1, 2*MaxCells/max(1, len(start), len(end))))
	f := Figure{Grid: g, Phases: []pattern.Pattern{start}, generations: []int{0}, Stator: start.Intersect(end)}
	stride := ceilDiv(generations, max(1, steps))
	for t, cells := stride, 0; t < generations && cells < 4*MaxCells; t += stride {
		p, err := advance(f.Phases[len(f.Phases)-1], stride)
		if err != nil {
			return Figure{}, err
		}
		f.Phases, f.generations, f.Stator = append(f.Phases, p), append(f.generations, t), f.Stator.Intersect(p)
		cells += len(p)
	}
	f.Phases, f.generations, f.sampled = append(f.Phases, end), append(f.generations, generations), stride > 1
	return f, nil
}

// Flying returns a spaceship's figure continued until it has gone some way, and any other as it is.
func (f Figure) Flying() Figure {
	const distance = 12
	if !f.moves() || len(f.Phases) < f.Period {
		return f
	}
	laps := min(distance/max(f.Shift.X, -f.Shift.X, f.Shift.Y, -f.Shift.Y), MaxFrames/f.Period)
	f.Phases = slices.Clone(f.Phases)
	for t := f.Period; t < laps*f.Period; t++ {
		f.Phases = append(f.Phases, f.Phases[t-f.Period].Shift(f.Shift))
	}
	return f
}

func (f Figure) moves() bool { return f.Shift != pattern.Cell{} }

func (f Figure) generation(i int) int {
	if f.generations != nil {
		return f.generations[i]
	}
	return f.First + i
}

// first returns f with at most n phases.
func (f Figure) first(n int) Figure {
	f.Phases = f.Phases[:min(n, len(f.Phases))]
	return f
}

// ink is the colour of a live cell.
func (f Figure) ink(c pattern.Cell) ink {
	if !f.sampled && (f.moves() || max(f.Period, len(f.Phases)) > 1) && !f.Stator.Has(c) {
		return inkRotor
	}
	return inkStator
}

// view is the box that shows every phase with a margin of dead cells.
func (f Figure) view(margin int) pattern.Box {
	var box pattern.Box
	for _, p := range f.Phases {
		box = box.Union(p.Box())
	}
	switch g := f.Grid; {
	case g.Bounded() && (box.Empty() || max(g.Width, g.Height) <= wholeGridSide):
		return g.Box()
	case g.Bounded():
		return box.Grow(2).Intersect(g.Box())
	case box.Empty():
		return pattern.Cell{}.Box().Grow(1)
	}
	return box.Grow(margin)
}

// edges says which sides of a view are the grid's own.
type edges struct{ left, top, right, bottom bool }

func (f Figure) edges(view pattern.Box) edges {
	if !f.Grid.Bounded() {
		return edges{}
	}
	return edges{view.Min.X == 0, view.Min.Y == 0, view.Max.X == f.Grid.Width, view.Max.Y == f.Grid.Height}
}

// dots is a view in which each dot stands for a square of cells, and is
// paper if all of them are dead.
type dots struct {
	width, height int
	inks          []ink
}

func (f Figure) dots(p pattern.Pattern, view pattern.Box, cellsPerDot int) dots {
	d := dots{width: ceilDiv(view.Width(), cellsPerDot), height: ceilDiv(view.Height(), cellsPerDot)}
	d.inks = make([]ink, d.width*d.height)
	for _, c := range p {
		if view.Has(c) {
			at := (c.Y-view.Min.Y)/cellsPerDot*d.width + (c.X-view.Min.X)/cellsPerDot
			d.inks[at] = max(d.inks[at], f.ink(c))
		}
	}
	return d
}

func (d dots) at(x, y int) ink {
	if x >= d.width || y >= d.height {
		return inkPaper
	}
	return d.inks[y*d.width+x]
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
