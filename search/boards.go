package search

import (
	"context"
	"fmt"
	"slices"

	"lifezoo/engine"
	"lifezoo/engine/census"
	"lifezoo/engine/pattern"
	"lifezoo/search/ash"
	"lifezoo/search/internal/memo"
)

const (
	boardsAtOnce = 1024
	boardStride  = 24 // generations between looks; most periods divide it
	// A board not yet in a cycle by this generation is left to the settler.
	boardGenerations = 32 * boardStride
	// With a lower limit than this, the settler might give up on a board that is seen to repeat here.
	boardLimit = 32 * boardGenerations
)

// boards searches grids of up to 8x8: it steps many at once, and looks each up
// among the boards known to lie on a cycle.
type boards struct {
	*worker
	stepper *engine.Boards
	final   *memo.Table[int32] // a board on a cycle, to its outcome

	outcomes []outcome
	numbers  map[string]int32

	// The boards still running: now, a while ago, and their place in the chunk.
	now, before []pattern.Board
	place       []int32
	result      [boardsAtOnce]int32
}

// outcome is one way for a grid to end. There are far fewer of those than final boards.
type outcome struct {
	objects []ash.ID
	census.Find
}

func newBoards(w *worker) *boards {
	c := w.job.Census
	if !engine.FitsBoard(c.Grid) || c.SoupLimits().Generations < boardLimit {
		return nil
	}
	return &boards{
		worker: w, stepper: engine.NewBoards(w.job.Kernel, c.Universe), final: memo.New[int32](15), numbers: map[string]int32{},
		now: make([]pattern.Board, boardsAtOnce), before: make([]pattern.Board, boardsAtOnce), place: make([]int32, boardsAtOnce),
	}
}

func (b *boards) full() bool { return len(b.outcomes) > 1<<15 }

func (b *boards) settleAll(ctx context.Context, span census.Span) error {
	for from := span.From; from < span.To; from += boardsAtOnce {
		n := int(min(boardsAtOnce, span.To-from))
		if err := b.settleChunk(ctx, from, n); err != nil {
			return err
		}
		for i, number := range b.result[:n] {
			o := &b.outcomes[number]
			if o.Count++; o.Count <= census.MaxSamples {
				o.Samples = append(o.Samples, from+uint64(i))
			}
		}
	}
	for i := range b.outcomes {
		if o := &b.outcomes[i]; o.Count > 0 {
			b.count(o.objects, o.Count, o.Samples...)
			o.Find = census.Find{Samples: o.Samples[:0]}
		}
	}
	return nil
}

// settleChunk sets the result of n soups.
func (b *boards) settleChunk(ctx context.Context, from uint64, n int) error {
	b.maker.Boards(b.now[:n], from)
	for i := range n {
		b.place[i] = int32(i)
	}
	// On a tiny grid, look first when a soup could not yet have a record.
	stride := boardStride
	if b.record >= 0 {
		stride = min(stride, max(1, b.record))
	}
	for generation, mark := 0, 0; n > 0 && generation < boardGenerations; stride = boardStride {
		if generation >= mark {
			copy(b.before, b.now[:n])
			mark = generation + max(boardStride, generation/2)
		}
		b.stepper.Run(b.now[:n], stride)
		generation += stride
		running := 0
		for i, board := range b.now[:n] {
			key := memo.Key{A: board, B: 1}
			number, known := b.final.Get(key)
			if !known && board == b.before[i] {
				left, err := b.settler.Settle(ctx, bitmapOf(board, b.job.Census))
				if err != nil {
					return err
				}
				number, known = b.outcome(left.Objects), true
				b.final.Put(key, number)
			}
			if known {
				b.result[b.place[i]] = number
				b.hope(from+uint64(b.place[i]), generation)
			} else {
				b.now[running], b.before[running], b.place[running] = board, b.before[i], b.place[i]
				running++
			}
		}
		n = running
	}
	for _, place := range b.place[:n] {
		left, err := b.settler.Settle(ctx, b.maker.Bitmap(from+uint64(place)))
		if err != nil {
			return err
		}
		if b.result[place] = b.outcome(left.Objects); left.Settled {
			b.hope(from+uint64(place), left.By)
		}
	}
	return nil
}

func bitmapOf(board pattern.Board, c census.Census) *pattern.Bitmap {
	m := new(pattern.Bitmap)
	m.Reset(c.Grid.Box())
	for y := range m.Words {
		m.Words[y] = board >> (pattern.BoardSide * y) & 0xff
	}
	return m
}

func (b *boards) outcome(objects []ash.ID) int32 {
	slices.Sort(objects)
	key := fmt.Sprint(objects)
	number, known := b.numbers[key]
	if !known {
		number = int32(len(b.outcomes))
		b.numbers[key], b.outcomes = number, append(b.outcomes, outcome{objects: slices.Clone(objects)})
	}
	return number
}
