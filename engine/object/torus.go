package object

import (
	"cmp"
	"slices"

	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// maxCuts bounds the ways of cutting a torus open that are all tried. A
// pattern with more is large, and is cut only at its widest gaps.
const maxCuts = 1024

// unwrap returns the plane object that p is on its torus, or nil if p needs the wrap.
func unwrap(u rule.Universe, p pattern.Pattern, generations int) (best *Object) {
	g := u.Grid
	columns, rows := lines(g, p)
	if len(columns)*len(rows) > maxCuts {
		columns, rows = leading(columns), leading(rows)
	}
	for _, column := range columns[:min(len(columns), maxCuts)] {
		for _, row := range rows[:min(len(rows), max(1, maxCuts/len(columns)))] {
			corner := pattern.Cell{X: column.at, Y: row.at}
			o := follow(u, p.Map(func(c pattern.Cell) pattern.Cell { return g.Fold(c.Sub(corner)) }), generations)
			if o != nil && (best == nil || o.Code < best.Code) {
				best = o
			}
		}
	}
	return best
}

// follow runs p on the plane for as long as the torus does the same with it.
func follow(torus rule.Universe, p pattern.Pattern, generations int) *Object {
	plane := rule.Universe{Rule: torus.Rule}
	flat, folded := p, p
	for period := 1; period <= generations; period++ {
		flat, folded = Step(plane, flat), Step(torus, folded)
		if len(flat) != len(folded) || !flat.Map(torus.Grid.Fold).Equal(folded) {
			break
		}
		if _, same := p.ShiftTo(flat); same {
			return Find(plane, p, period)
		}
	}
	return nil
}

// line is a row or column that holds live cells.
type line struct {
	at         int
	gap        int // from the one before it, round the torus
	population int
}

func lines(g rule.Grid, p pattern.Pattern) (columns, rows []line) {
	xs, ys := make([]int, len(p)), make([]int, len(p))
	for i, c := range p {
		xs[i], ys[i] = c.X, c.Y
	}
	gather := func(positions []int, side int) (all []line) {
		slices.Sort(positions)
		before := positions[len(positions)-1] - side
		for _, at := range positions {
			if at != before {
				all, before = append(all, line{at: at, gap: at - before}), at
			}
			all[len(all)-1].population++
		}
		return all
	}
	return gather(xs, g.Width), gather(ys, g.Height)
}

// leading returns the lines from which the ring of gaps and populations reads
// greatest. Shifting the pattern shifts them with it.
func leading(ring []line) []line {
	best := []line{ring[0]}
	first := 0
	for start := 1; start < len(ring); start++ {
		order := 0
		for i := 0; i < len(ring) && order == 0; i++ {
			a, b := ring[(start+i)%len(ring)], ring[(first+i)%len(ring)]
			order = cmp.Or(cmp.Compare(a.gap, b.gap), cmp.Compare(a.population, b.population))
		}
		if order > 0 {
			best, first = best[:0], start
		}
		if order >= 0 {
			best = append(best, ring[start])
		}
	}
	return best
}

// canonicalCorners returns the cells that may be the top left of p's code.
func canonicalCorners(g rule.Grid, p pattern.Pattern) (corners []pattern.Cell) {
	// Past the first shift that maps p to itself, the forms only repeat.
	distinct := func(all []line, axis pattern.Cell) []line {
		for i := 1; i < len(all); i++ {
			shift := axis.Times(all[i].at - all[0].at)
			if !slices.ContainsFunc(p, func(c pattern.Cell) bool { return !p.Has(g.Fold(c.Add(shift))) }) {
				return all[:i]
			}
		}
		return all
	}
	columns, rows := lines(g, p)
	rows = distinct(leading(rows), pattern.Cell{Y: 1})
	for _, column := range distinct(leading(columns), pattern.Cell{X: 1}) {
		for _, row := range rows {
			corners = append(corners, pattern.Cell{X: column.at, Y: row.at})
		}
	}
	return corners
}
