package search

import (
	"context"
	"encoding/binary"
	"math/bits"
	"slices"

	"lifezoo/engine"
	"lifezoo/engine/census"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
	"lifezoo/search/ash"
	"lifezoo/search/internal/memo"
)

// finals knows what the boards that lie on a cycle hold.
type finals struct {
	grid     rule.Grid
	stepper  *engine.Boards
	namer    *ash.Settler
	known    *memo.Table[int32] // a board, to its number in outcomes
	outcomes []outcome
	numbers  map[string]int32
	scratch  []pattern.Board
}

// finalKey keeps the empty board's key from being zero.
const finalKey = 1

// outcome is one way for a grid to end. There are far fewer of those than final boards.
type outcome struct {
	objects []ash.ID
	census.Find
}

func newFinals(w *worker) finals {
	u := w.job.Census.Universe
	return finals{
		grid: u.Grid, stepper: engine.NewBoards(w.job.Kernel, u), namer: w.settler,
		known: memo.New[int32](15), numbers: map[string]int32{}, scratch: make([]pattern.Board, 1, engine.BoardBatch),
	}
}

func (f *finals) full() bool { return len(f.outcomes) > 1<<15 }

// learn returns the outcome of a board that is on a cycle. Most new boards are
// two known clusters in new places, which is much quicker to see than to settle.
func (f *finals) learn(ctx context.Context, board pattern.Board) (int32, error) {
	key := memo.Key{A: board, B: finalKey}
	if number, miss := f.known.Peek(key); miss == 0 {
		return number, nil
	}
	phases, trail := make([]pattern.Board, 0, 4), board
	for f.scratch[0] = board; len(phases) == 0 || f.scratch[0] != board; f.stepper.Run(f.scratch, 1) {
		phases, trail = append(phases, f.scratch[0]), trail|f.scratch[0]
	}
	cluster := firstCluster(trail)
	if cluster == trail || f.grid.Wrap {
		return f.learnWhole(ctx, phases)
	}
	objects := make([]ash.ID, 0, 8)
	for _, part := range []pattern.Board{board & cluster, board &^ cluster} {
		number, err := f.learn(ctx, part)
		if err != nil {
			return 0, err
		}
		objects = append(objects, f.outcomes[number].objects...)
	}
	number := f.outcome(objects)
	f.known.Cache(key, number)
	return number, nil
}

// learnWhole settles a cycle, unless it or a mirror image was settled before.
func (f *finals) learnWhole(ctx context.Context, phases []pattern.Board) (int32, error) {
	least := phases[0]
	for _, b := range phases {
		down, across := 8*(pattern.BoardSide-f.grid.Height), pattern.BoardSide-f.grid.Width
		upsideDown := bits.ReverseBytes64(b) >> down
		least = min(least, b, upsideDown, bits.Reverse64(b)>>down>>across, bits.Reverse64(upsideDown)>>down>>across)
	}
	key := memo.Key{A: least, B: finalKey}
	number, known := f.known.Get(key)
	if !known {
		left, err := f.namer.Settle(ctx, f.bitmap(least))
		if err != nil {
			return 0, err
		}
		number = f.outcome(left.Objects)
		f.known.Put(key, number)
	}
	for _, phase := range phases {
		f.known.Cache(memo.Key{A: phase, B: finalKey}, number)
	}
	return number, nil
}

// firstCluster returns the cells that are linked to the first by steps of at most two.
func firstCluster(cells pattern.Board) pattern.Board {
	grow := func(b pattern.Board) pattern.Board {
		b |= b<<1&0xfefefefefefefefe | b>>1&0x7f7f7f7f7f7f7f7f
		return b | b<<8 | b>>8
	}
	cluster := cells & -cells
	for before := pattern.Board(0); cluster != before; {
		before, cluster = cluster, grow(grow(cluster))&cells
	}
	return cluster
}

func (f *finals) bitmap(board pattern.Board) *pattern.Bitmap {
	m := new(pattern.Bitmap)
	m.Reset(f.grid.Box())
	for y := range m.Words {
		m.Words[y] = board >> (pattern.BoardSide * y) & 0xff
	}
	return m
}

// outcome returns the number of some objects, which it sorts.
func (f *finals) outcome(objects []ash.ID) int32 {
	slices.Sort(objects)
	key := make([]byte, 0, 32)
	for _, id := range objects {
		key = binary.AppendUvarint(key, uint64(id))
	}
	number, known := f.numbers[string(key)]
	if !known {
		number = int32(len(f.outcomes))
		f.numbers[string(key)], f.outcomes = number, append(f.outcomes, outcome{objects: slices.Clone(objects)})
	}
	return number
}
