package kernel

import "lifezoo/engine/rule"

// The vectors of Work.edges.
const (
	edgeCells = iota // the cells of the grid
	edgeWest         // those with a neighbour to the west, not counting the wrap
	edgeEast         // and to the east
	edgeFirstColumn
	edgeLastColumn
	edgeFirstRow
	edgeLastRow
	edgeAcross // the shift from the first column to the last
	edgeDown   // the shift from the first row to the last
	edges
)

// SetGrid gives the shape of the boards.
func (w *Work) SetGrid(g rule.Grid) {
	across, down := uint64(g.Width-1), uint64(8*(g.Height-1))
	column, row := uint64(0x0101010101010101)>>(56-down), uint64(1)<<g.Width-1
	cells := column * row
	for edge, word := range [edges]uint64{
		edgeCells: cells, edgeWest: cells &^ column, edgeEast: cells &^ (column << across),
		edgeFirstColumn: column, edgeLastColumn: column << across, edgeFirstRow: row, edgeLastRow: row << down,
		edgeAcross: across, edgeDown: down,
	} {
		fill(w.edges[edge*maxLanes:], word)
	}
}
