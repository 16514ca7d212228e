package object

import (
	"fmt"

	"lifezoo/engine/pattern"
)

// canonical returns the code: the shortest form over all phases and
// orientations, ties going to the first in ASCII order.
func (o *Object) canonical() string {
	forms := o.forms()
	var best string
	for phase := range o.Phases() {
		best = forms.least(phase, best)
	}
	letter, number := 'p', o.Period
	switch o.Kind() {
	case Still:
		letter, number = 's', len(o.Cells)
	case Spaceship:
		letter = 'q'
	}
	g := o.Universe.Grid
	if !g.Bounded() {
		return fmt.Sprintf("x%c%d_%s", letter, number, best)
	}
	space := 'w'
	if g.Wrap {
		space = 't'
	}
	return fmt.Sprintf("%c%c%d_%dx%d_%s", space, letter, number, max(g.Width, g.Height), min(g.Width, g.Height), best)
}

// forms writes the phases of one object in each orientation its grid allows.
type forms struct {
	encoder
	cells    []pattern.Cell
	form     []byte
	o        *Object
	leans    walls
	envelope pattern.Box // between walls, where a phase lies in it matters
}

func (o *Object) forms() *forms {
	f := &forms{o: o, leans: o.leans()}
	if f.leans != 0 {
		f.envelope = o.Box()
	}
	return f
}

// least returns the least of best (unless empty) and the forms of phase.
func (f *forms) least(phase pattern.Pattern, best string) string {
	try := func(prefix string, size pattern.Cell) {
		body := f.encode(f.cells, size)
		f.form = append(append(f.form[:0], prefix...), body...)
		if best == "" || len(f.form) < len(best) || len(f.form) == len(best) && string(f.form) < best {
			best = string(f.form)
		}
	}
	g, frame := f.o.Universe.Grid, f.envelope
	if f.leans == 0 {
		frame = phase.Box()
	}
	for t := range pattern.Transforms {
		turned := g
		if t&pattern.Transpose != 0 {
			turned.Width, turned.Height = g.Height, g.Width
		}
		leans, box := f.leans.transform(t), frame.Transform(t)
		switch {
		case turned.Width < turned.Height, !leans.anchored():
		case g.Wrap:
			image := phase.Map(func(c pattern.Cell) pattern.Cell { return turned.Fold(t.Apply(c)) })
			for _, corner := range canonicalCorners(turned, image) {
				f.cells = f.cells[:0]
				for _, c := range image {
					f.cells = append(f.cells, turned.Fold(c.Sub(corner)))
				}
				try("", turned.Box().Max)
			}
		default:
			f.cells = f.cells[:0]
			for _, c := range phase {
				f.cells = append(f.cells, t.Apply(c).Sub(box.Min))
			}
			try(leans.prefix(), box.Max.Sub(box.Min))
		}
	}
	return best
}
