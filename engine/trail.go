package engine

import (
	"math/bits"
	"slices"

	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
)

// Trace runs a multiple of Round generations and records the trail: every
// cell that is alive in any of them. The trail is read once, by Trail or Islands.
func (w *World) Trace(generations int) {
	for _, t := range w.tiles {
		t.Trail = kernel.Window{}
	}
	// A sleeping tile would only repeat its first round's trail.
	w.wakeAll()
	w.TraceOn(generations)
}

// TraceOn goes on with a Trace.
func (w *World) TraceOn(generations int) {
	for range generations / Round {
		known := len(w.tiles)
		w.step(w.traceRound, Round)
		for _, t := range w.tiles[known:] {
			t.Trail = kernel.Window{}
		}
	}
}

// Trail returns the cells that Trace saw alive.
func (w *World) Trail() pattern.Pattern {
	return w.collect(slices.Clone(w.tiles), func(t *tile) *kernel.Window { return &t.Trail })
}

// Island is a connected part of the trail, and the cells now alive in it.
type Island struct{ Trail, Cells pattern.Board }

// Islands appends the islands of the trail. It gives up if one is larger than
// a Board, or touches the seam of a torus.
func (w *World) Islands(islands []Island) (_ []Island, ok bool) {
	// From here on each trail is in row order, and loses the islands found.
	for _, t := range w.tiles {
		dealt := t.Trail
		t.rows = 0
		for y, slot := range w.slots {
			row := dealt[slot&63] & t.Own[slot&63]
			t.Trail[y] = row
			t.rows |= -row >> 63 << y
		}
	}
	for _, t := range w.tiles {
		for rows := t.rows; rows != 0; {
			y := bits.TrailingZeros64(rows) & 63
			if t.Trail[y] == 0 {
				rows &= rows - 1
				continue
			}
			seed := pattern.Cell{X: bits.TrailingZeros64(t.Trail[y]), Y: y}
			island, found := w.smallIsland(t, seed)
			if !found {
				if island, found = w.floodIsland(t, seed); !found {
					return islands, false
				}
			}
			islands = append(islands, island)
		}
	}
	return islands, true
}

// smallIsland takes the island whose first cell is seed, if it lies well
// inside both its tile and a board with seed in column 3 of row 0.
func (w *World) smallIsland(t *tile, seed pattern.Cell) (Island, bool) {
	const (
		seedColumn = 3
		boardRim   = 0xff81818181818181
		tileSides  = 1<<kernel.Halo | 1<<(kernel.Halo+kernel.Side-1)
	)
	left := uint(seed.X-seedColumn) & 63
	var trail, cells uint64
	now := &t.Cells[w.current&1]
	for i := pattern.BoardSide - 1; i >= 0; i-- {
		trail = trail<<8 | t.Trail[(seed.Y+i)&63]>>left&0xff
		cells = cells<<8 | *w.row(now, seed.Y+i)>>left&0xff
	}
	// A shift may carry a bit into the next row, but only from the rim, which is refused anyway.
	grow := func(b uint64) uint64 {
		b |= b<<1 | b>>1
		return (b | b<<8 | b>>8) & trail
	}
	island := grow(grow(grow(1 << seedColumn)))
	for more := grow(island); more != island; more = grow(island) {
		island = more
	}
	height := (bits.Len64(island) + 7) / 8
	rim := boardRim | uint64(tileSides)>>left&0xff*0x0101010101010101
	if island&rim != 0 || seed.Y == interior.Min.Y || seed.Y+height == interior.Max.Y || t.Own != w.interior && w.seams != nil {
		return Island{}, false
	}
	for i := range pattern.BoardSide - 1 {
		t.Trail[(seed.Y+i)&63] &^= island >> (8 * i) & 0xff << left
	}
	return Island{island, cells & island}, true
}

// floodCell is a cell of an island being gathered.
type floodCell struct {
	tile   *kernel.Tile
	local  pattern.Cell // in the tile's window
	offset pattern.Cell // from the seed
}

// floodIsland takes the island of seed cell by cell, across tiles.
func (w *World) floodIsland(t *tile, seed pattern.Cell) (island Island, ok bool) {
	t.Trail[seed.Y] &^= 1 << seed.X
	found := append(w.flood[:0], floodCell{tile: &t.Tile, local: seed})
	box := pattern.Cell{}.Box()
	for i := 0; i < len(found); i++ {
		c := found[i]
		for _, step := range around {
			next := floodCell{c.tile, c.local.Add(step), c.offset.Add(step)}
			if !interior.Has(next.local) {
				over := pattern.Cell{X: side(next.local.X), Y: side(next.local.Y)}
				next.tile, next.local = c.tile.Near[3*over.Y+over.X+4], next.local.Sub(over.Times(kernel.Side))
			}
			if row := &next.tile.Trail[next.local.Y&63]; *row>>(next.local.X&63)&1 != 0 {
				*row &^= 1 << (next.local.X & 63)
				found, box = append(found, next), box.Union(next.offset.Box())
			}
		}
		if max(box.Width(), box.Height()) > pattern.BoardSide {
			return island, false
		}
	}
	w.flood = found
	for _, c := range found {
		at := c.offset.Sub(box.Min)
		bit := (pattern.BoardSide*at.Y + at.X) & 63
		island.Trail |= 1 << bit
		island.Cells |= *w.row(&c.tile.Cells[w.current&1], c.local.Y) >> (c.local.X & 63) & 1 << bit
	}
	g := w.universe.Grid
	return island, !g.Wrap || g.Box().Grow(-1).Contains(box.Shift(seed.Add(w.windowCorner(t.at))))
}

// side tells whether a window coordinate lies before (−1), in (0) or after (1) the tile.
func side(n int) int { return (n+kernel.Side-kernel.Halo)/kernel.Side - 1 }
