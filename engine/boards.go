package engine

import (
	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// Boards steps many grids of up to 8x8 at once. It is for one goroutine.
type Boards struct {
	step  func(*kernel.Work, int, []pattern.Board)
	work  *kernel.Work
	batch int
}

// BoardBatch is the multiple that the capacity of a slice of boards must reach.
const BoardBatch = kernel.Span

// FitsBoard reports whether g is small enough for Boards.
func FitsBoard(g rule.Grid) bool { return g.Bounded() && max(g.Width, g.Height) <= pattern.BoardSide }

// NewBoards returns the stepper for a universe whose grid FitsBoard.
func NewBoards(k Kernel, u rule.Universe) *Boards {
	stepper, work := k.get().For(u.Rule)
	work.SetGrid(u.Grid)
	if u.Grid.Wrap {
		return &Boards{stepper.Torus, work, k.get().Batch()}
	}
	return &Boards{stepper.Walled, work, k.get().Batch()}
}

// Run advances each board, in place, by one or more generations. It also
// writes past the end of the slice, up to the next multiple of BoardBatch.
func (b *Boards) Run(boards []pattern.Board, generations int) {
	padded := boards[:(len(boards)+BoardBatch-1)/BoardBatch*BoardBatch]
	for i := 0; i < len(boards); i += b.batch {
		b.step(b.work, generations, padded[i:i+b.batch])
	}
}
