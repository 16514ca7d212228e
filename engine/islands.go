package engine

import (
	"math/bits"
	"slices"

	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
)

// Island is a connected part of the trail, and the cells now alive in it.
type Island struct{ Trail, Cells pattern.Board }

// Islands appends the islands of a Trace that lasted a whole period. It gives
// up if one is larger than a Board or touches the seam of a torus.
//
// An island is read from the window that owns its first live cell. That cell
// is a block or more from the window's edge, so the island is all inside.
func (w *World) Islands(islands []Island) (_ []Island, ok bool) {
	g := w.universe.Grid
	if g.Wrap && slices.ContainsFunc(w.tiles, w.trailAtSeam) {
		return islands, false
	}
	view := view{trail: &w.work.Seen, cells: &w.work.State}
	for i := range w.overLive {
		v := &w.overLive[i]
		w.kernel.Gather(&v.Window, trailLayer, w.work)
		w.work.Seen = w.work.State
		w.kernel.Gather(&v.Window, w.current, w.work)
		view.slots = (*[kernel.Span + pattern.BoardSide]uint8)(w.slots[v.at.Y&7*kernel.Block:])

		var heads kernel.Square
		for rows := view.heads(&heads, v.upright(v.own&v.blocksIn(ownBlocks))); rows != 0; {
			y := bits.TrailingZeros64(rows) & 63
			head := pattern.Cell{X: bits.TrailingZeros64(heads[y]), Y: y}
			heads[y] &= heads[y] - 1
			rows &= rows - 1 + anyBit(heads[y])
			if g.Wrap && !g.Box().Has(w.blockCorner(v.page, v.at).Add(head)) {
				continue // a copy in the margin
			}
			corner := head.Sub(pattern.Cell{X: headX, Y: headY})
			island := view.read(corner)
			if island.Trail, ok = smallIsland(island.Trail); !ok {
				if corner, island.Trail, ok = view.largeIsland(head); !ok {
					return islands, false
				}
				island.Cells = view.read(corner).Cells
			}
			island.Cells &= island.Trail
			if first := head.Sub(corner); bits.TrailingZeros64(island.Cells) == pattern.BoardSide*first.Y+first.X {
				islands = append(islands, island)
			}
		}
	}
	return islands, true
}

func (w *World) trailAtSeam(t *tile) bool {
	across, down := w.occupied(&t.Tile[trailLayer], t.own)
	return across != 0 && !w.universe.Grid.Box().Grow(-1).Contains(boxOf(across, down).Shift(w.corner(t.at)))
}

// view is the trail and the cells of one window.
type view struct {
	trail, cells *kernel.Square
	slots        *[kernel.Span + pattern.BoardSide]uint8 // from its top row on
}

// heads finds, in some central blocks, the cells that may be first in their
// islands: those with no live neighbour before them. It returns their rows.
func (v *view) heads(heads *kernel.Square, blocks pattern.Board) (rows uint64) {
	cells, above := v.cells, v.cells[v.slots[kernel.Block-1]&63]
	for top := kernel.Block; top < kernel.Span-kernel.Block; top += kernel.Block {
		mask := filledBytes[blocks>>top&0xff]
		slots, found := (*[kernel.Block]uint8)(v.slots[top:]), (*[kernel.Block]uint64)(heads[top:])
		next := func(i int) uint64 {
			row := cells[slots[i]&63]
			found[i], above = row&mask&^((row|above)<<1|above|above>>1), row
			return anyBit(found[i]) << i
		}
		rows |= (next(0) | next(1) | next(2) | next(3) | next(4) | next(5) | next(6) | next(7)) << top
	}
	return rows
}

// read returns the 8x8 cells from a corner on.
func (v *view) read(corner pattern.Cell) Island {
	slots, x := (*[pattern.BoardSide]uint8)(v.slots[corner.Y&63:]), uint(corner.X)&63
	board := func(square *kernel.Square) pattern.Board {
		row := func(i int) uint64 { return square[slots[i]&63] >> x & 0xff << (8 * i) }
		return row(0) | row(1) | row(2) | row(3) | row(4) | row(5) | row(6) | row(7)
	}
	return Island{board(v.trail), board(v.cells)}
}

// With its first live cell here, a common island is clear of a board's rim.
const headX, headY = 3, 2

// smallIsland returns the part of a trail that holds (headX, headY), if it is clear of the rim.
func smallIsland(trail pattern.Board) (_ pattern.Board, ok bool) {
	const rim = 0xff818181818181ff
	// A shift may carry a bit into the next row, but only from the rim, which is refused anyway.
	grow := func(b uint64) uint64 {
		b |= b<<1 | b>>1
		return (b | b<<8 | b>>8) & trail
	}
	island := grow(grow(grow(1 << (headY*pattern.BoardSide + headX))))
	for more := grow(island); more != island; more = grow(island) {
		island = more
	}
	return island, island&rim == 0
}

// largeIsland returns the part of the trail that holds a cell, if it fits a board at all.
func (v *view) largeIsland(cell pattern.Cell) (corner pattern.Cell, island pattern.Board, ok bool) {
	const reach = pattern.BoardSide
	rows := [1 + 2*reach + 1 + 1]uint64{1 + reach: 1 << cell.X} // with a dead row at each end
	top := cell.Y - reach - 1
	var across, down uint64
	for grown := true; grown; {
		grown = false
		for i := 1; i < len(rows)-1; i++ {
			near := rows[i-1] | rows[i] | rows[i+1]
			more := (near | near<<1 | near>>1) & v.trail[v.slots[top+i]&63]
			grown, rows[i], across, down = grown || more != rows[i], more, across|more, down|anyBit(more)<<i
		}
	}
	box := boxOf(across, down)
	if max(box.Width(), box.Height()) > pattern.BoardSide {
		return cell, 0, false
	}
	for i, row := range rows[box.Min.Y:box.Max.Y] {
		island |= row >> box.Min.X << (pattern.BoardSide * i)
	}
	return box.Min.Add(pattern.Cell{Y: top}), island, true
}
