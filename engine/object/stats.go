package object

import (
	"fmt"
	"iter"

	"lifezoo/engine/census"
	"lifezoo/engine/pattern"
)

// Stats are the figures that collectors compare objects by.
type Stats struct {
	Mod              int     // fewest generations until the shape returns, turned or mirrored or not
	Heat             float64 // mean number of cells that change in a generation
	Volatility       float64 // cells that ever change, as a share of those ever alive; 1 for a spaceship
	StrictVolatility float64 // the same for cells whose own period is the full one; 0 for a spaceship
	Symmetry         census.Symmetry
	Width, Height    int // over all phases; for a spaceship, of Cells
	MinPopulation    int
	MaxPopulation    int
}

// Stats measures o.
func (o *Object) Stats() Stats {
	s := Stats{Mod: o.mod(), Symmetry: symmetry(o.Cells), MinPopulation: len(o.Cells)}
	var envelope pattern.Pattern
	changes := 0
	before := o.Cells
	for phase := range o.Phases() {
		s.MinPopulation, s.MaxPopulation = min(s.MinPopulation, len(phase)), max(s.MaxPopulation, len(phase))
		changes += len(before.Xor(phase))
		before, envelope = phase, envelope.Union(phase)
	}
	changes += len(before.Xor(o.Cells.Shift(o.Shift)))
	s.Heat = float64(changes) / float64(o.Period)

	box := envelope.Box()
	switch o.Kind() {
	case Spaceship:
		s.Volatility, box = 1, o.Cells.Box()
	case Oscillator:
		s.Volatility = float64(len(envelope)-len(o.Stator())) / float64(len(envelope))
		s.StrictVolatility = float64(len(o.fullPeriod(envelope))) / float64(len(envelope))
	}
	s.Width, s.Height = box.Width(), box.Height()
	return s
}

func (o *Object) mod() int {
	if o.Period == 1 {
		return 1
	}
	forms := o.forms()
	first := forms.least(o.Cells, "")
	t := 0
	for phase := range o.Phases() {
		if t > 0 && o.Period%t == 0 && len(phase) == len(o.Cells) && forms.least(phase, "") == first {
			break
		}
		t++
	}
	return t
}

// fullPeriod keeps the cells that repeat at no proper divisor of the period.
func (o *Object) fullPeriod(cells pattern.Pattern) pattern.Pattern {
	for prime, rest := 2, o.Period; rest > 1; prime++ {
		if rest%prime != 0 {
			continue
		}
		for rest%prime == 0 {
			rest /= prime
		}
		ahead, stop := iter.Pull(evolution(o.Universe, o.Cells))
		for range o.Period / prime {
			ahead()
		}
		var differ pattern.Pattern
		for phase := range o.Phases() {
			later, _ := ahead()
			differ = differ.Union(phase.Xor(later))
		}
		stop()
		cells = cells.Intersect(differ)
	}
	return cells
}

// symmetry names the group of p's shape. The suffix counts the cells at its centre.
func symmetry(p pattern.Pattern) census.Symmetry {
	has := func(t pattern.Transform) bool {
		_, same := p.ShiftTo(p.Transform(t))
		return same
	}
	across, down := 2-p.Box().Width()%2, 2-p.Box().Height()%2
	name := func(group string, centre int) census.Symmetry { return census.Symmetry(fmt.Sprint(group, centre)) }
	flipX, flipY := has(pattern.FlipX), has(pattern.FlipY)
	diagonal := has(pattern.Transpose) || has(pattern.AntiDiagonal)
	switch halfTurn := has(pattern.HalfTurn); {
	case flipX && diagonal:
		return name("D8_", across*down)
	case flipX && flipY:
		return name("D4_+", across*down)
	case diagonal && halfTurn:
		return name("D4_x", across*down)
	case halfTurn && has(pattern.TurnRight):
		return name("C4_", across*down)
	case halfTurn:
		return name("C2_", across*down)
	case diagonal:
		return "D2_x"
	case flipX:
		return name("D2_+", across)
	case flipY:
		return name("D2_+", down)
	}
	return census.C1
}

// Speed describes a spaceship's motion, as in "c/4 diagonal", "2c/5 orthogonal"
// or "(2,1)c/6 oblique". It is empty for anything else.
func (o *Object) Speed() string {
	x, y := max(o.Shift.X, -o.Shift.X), max(o.Shift.Y, -o.Shift.Y)
	far, near := max(x, y), min(x, y)
	direction := "orthogonal"
	switch {
	case far == 0:
		return ""
	case near == far:
		direction = "diagonal"
	case near != 0:
		return fmt.Sprintf("(%d,%d)c/%d oblique", far, near, o.Period)
	}
	common := census.LCM(far, o.Period)
	speed := "c"
	if cells := common / o.Period; cells > 1 {
		speed = fmt.Sprint(cells, "c")
	}
	if generations := common / far; generations > 1 {
		speed += fmt.Sprint("/", generations)
	}
	return speed + " " + direction
}
