package engine

import (
	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
)

// seam is a rectangle of a torus that is repeated in the margin around it,
// where the tiles at the opposite edge can see it.
type seam struct {
	from, to *tile
	area     pattern.Box  // in the window of to
	offset   pattern.Cell // from there to the same cell in the window of from
}

// layOutGrid makes all the tiles of a bounded grid, once.
func (w *World) layOutGrid() {
	g := w.universe.Grid
	covered := g.Box()
	if g.Wrap {
		covered = covered.Grow(kernel.Halo)
	}
	w.origin = covered.Min.Sub(pattern.Cell{X: kernel.Side, Y: kernel.Side})
	for at := range w.tilesOf(covered).Cells() {
		t := w.addTile(at)
		grid := g.Box().Shift(pattern.Cell{}.Sub(w.windowCorner(at)))
		if !grid.Contains(interior.Grow(kernel.Halo)) {
			t.Own = w.mask(grid.Intersect(interior))
			if !g.Wrap {
				t.Open = w.mask(grid)
			}
		}
	}
	inner, edge := w.round, w.traceRound
	w.round = func(t *kernel.Tile, from int, work *kernel.Work) {
		if t.Own == w.interior {
			inner(t, from, work)
		} else {
			edge(t, from, work)
		}
	}
	if g.Wrap {
		w.findSeams(covered)
	}
}

func (w *World) findSeams(covered pattern.Box) {
	g := w.universe.Grid
	// A torus narrower than the margin is repeated in it several times.
	for image := range (pattern.Cell{}).Box().Grow(kernel.Halo).Cells() {
		shift := pattern.Cell{X: image.X * g.Width, Y: image.Y * g.Height}
		margin := g.Box().Shift(shift).Intersect(covered)
		if margin.Empty() || shift == (pattern.Cell{}) {
			continue
		}
		for to, area := range w.parts(margin) {
			toSource := w.windowCorner(to.at).Sub(shift)
			for from, source := range w.parts(area.Shift(toSource)) {
				offset := toSource.Sub(w.windowCorner(from.at))
				w.seams = append(w.seams, seam{from, to, source.Shift(pattern.Cell{}.Sub(offset)), offset})
			}
		}
	}
}

// copySeams brings the margin up to date after a round, while page.awake
// still holds the tiles that were stepped.
func (w *World) copySeams() {
	for i := range w.seams {
		s := &w.seams[i]
		if (s.from.awake() || s.to.awake()) && w.copySeam(s) {
			w.wakeNext(s.to, 0x070707)
		}
	}
}

// seedSeams brings the margin up to date after an edit.
func (w *World) seedSeams() {
	for i := range w.seams {
		w.copySeam(&w.seams[i])
	}
	w.wakeAll()
}

// copySeam reports whether the cells differ from those of the round before.
func (w *World) copySeam(s *seam) bool {
	mask := columns(s.area)
	from, to, before := &s.from.Cells[w.current&1], &s.to.Cells[w.current&1], &s.to.Cells[^w.current&1]
	var changed uint64
	for y := s.area.Min.Y; y < s.area.Max.Y; y++ {
		cells := *w.row(from, y+s.offset.Y) >> ((s.area.Min.X + s.offset.X) & 63) << (s.area.Min.X & 63)
		row := w.row(to, y)
		*row = *row&^mask | cells&mask
		changed |= cells ^ *w.row(before, y)
	}
	return changed&mask != 0
}

func (t *tile) awake() bool { return t.page.awake>>bitOf(t.at)&1 != 0 }
