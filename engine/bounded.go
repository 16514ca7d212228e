package engine

import (
	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
)

// seam is a rectangle of a torus that is repeated in the margin around it,
// where the windows at the opposite edge can see it.
type seam struct {
	from, to *tile
	area     pattern.Box  // in to
	offset   pattern.Cell // from there to the same cell in from
}

// layOutGrid fixes where a bounded grid lies. It starts a block, so that a small one fits one window.
func (w *World) layOutGrid() {
	g := w.universe.Grid
	covered := g.Box()
	if g.Wrap {
		covered = covered.Grow(kernel.Halo)
	}
	const inset = kernel.Span + kernel.Block
	w.origin = covered.Min.Sub(pattern.Cell{X: inset + kernel.Halo, Y: inset})
	if g.Wrap {
		for at := range w.tilesOf(covered).Cells() {
			w.needTile(at)
		}
		w.findSeams(covered)
	}
}

// gridIn returns the cells of a window that are on the grid, its rows where
// the tiles have them, and whether any are not.
func (w *World) gridIn(v *window) (grid pattern.Box, atEdge bool) {
	g := w.universe.Grid
	if !g.Bounded() {
		return grid, false
	}
	grid = g.Box().Shift(w.blockCorner(v.page, v.at).Times(-1)).Intersect(wholeTile)
	return grid.Shift(pattern.Cell{Y: v.at.Y * kernel.Block}), grid != wholeTile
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
			toSource := w.corner(to.at).Sub(shift)
			for from, source := range w.parts(area.Shift(toSource)) {
				offset := toSource.Sub(w.corner(from.at))
				w.seams = append(w.seams, seam{from, to, source.Shift(offset.Times(-1)), offset})
			}
		}
	}
}

// copySeams brings the margin up to date after a round, where a window may have written to either side.
func (w *World) copySeams() {
	round := int32(w.effort)
	for i := range w.windows {
		nw, ne, sw, se := w.windows[i].tiles()
		nw.stepped, ne.stepped, sw.stepped, se.stepped = round, round, round, round
	}
	for i := range w.seams {
		if s := &w.seams[i]; s.from.stepped == round || s.to.stepped == round {
			w.copySeam(s, w.current^1)
		}
	}
}

// copySeam marks the cells that it makes differ from what the margin held in a layer.
func (w *World) copySeam(s *seam, layer int) {
	mask := columns(s.area)
	from, to, before := w.now(s.from), w.now(s.to), &s.to.Tile[layer&1]
	var across, down uint64
	for y := s.area.Min.Y; y < s.area.Max.Y; y++ {
		cells := *w.row(from, y+s.offset.Y) >> ((s.area.Min.X + s.offset.X) & 63) << (s.area.Min.X & 63)
		differ := (cells ^ *w.row(before, y)) & mask
		across, down = across|differ, down|anyBit(differ)<<(y&63)
		row := w.row(to, y)
		*row = *row&^mask | cells&mask
	}
	if across != 0 {
		w.touch(boxOf(across, down).Shift(w.corner(s.to.at)))
	}
}
