package kernel

import "lifezoo/engine/rule"

// The vectors of Work.edges.
const (
	edgeCells  = iota // the cells of the grid
	edgeWest          // those with a neighbour to the west, not counting the wrap
	edgeEast          // and to the east
	edgeFirst         // the first column of a torus
	edgeLast          // its last column
	edgeAcross        // the shift from the first column to the last
	edgeDown          // the shift from the first row to the last
	edgeTorus         // every bit on a torus, none between walls
	edges
)

// SetGrid gives the shape of the boards.
func (w *Work) SetGrid(g rule.Grid) {
	first := uint64(0x0101010101010101) >> (64 - 8*g.Height)
	last := first << (g.Width - 1)
	cells := first * (1<<g.Width - 1)
	var torus uint64
	if g.Wrap {
		torus = ^uint64(0)
	}
	for edge, word := range [edges]uint64{
		edgeCells: cells, edgeWest: cells &^ first, edgeEast: cells &^ last,
		edgeFirst: first & torus, edgeLast: last & torus, edgeTorus: torus,
		edgeAcross: uint64(g.Width - 1), edgeDown: uint64(8 * (g.Height - 1)),
	} {
		fill(w.edges[edge*maxLanes:], word)
	}
}
