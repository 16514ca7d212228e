package search

import (
	"context"

	"lifezoo/engine"
	"lifezoo/engine/census"
	"lifezoo/engine/pattern"
	"lifezoo/search/internal/memo"
)

const (
	boardsAtOnce = 1024
	boardStride  = 24 // generations between looks; most periods divide it
	// A board not seen to repeat by this generation is left to the settler.
	boardGenerations = 32 * boardStride
	// With a lower limit than this, the settler might give up on a board that is seen to repeat here.
	boardLimit = 32 * boardGenerations

	// undecided is the result of a soup that is left to the settler.
	undecided = -1
)

// boards searches grids of up to 8x8: it steps many at once, and looks each up
// among the boards known to lie on a cycle.
type boards struct {
	*worker
	finals

	// The boards still running: now, at the last mark, and their place in the chunk.
	now, marked *[boardsAtOnce]pattern.Board
	place       [boardsAtOnce]int32
	result      [boardsAtOnce]int32 // by place, a number in finals.outcomes
}

func newBoards(w *worker) *boards {
	c := w.job.Census
	if !engine.FitsBoard(c.Grid) || c.SoupLimits().Generations < boardLimit {
		return nil
	}
	return &boards{worker: w, finals: newFinals(w), now: new([boardsAtOnce]pattern.Board), marked: new([boardsAtOnce]pattern.Board)}
}

func (b *boards) settleAll(ctx context.Context, span census.Span) error {
	for from := span.From; from < span.To; from += boardsAtOnce {
		n := int(min(boardsAtOnce, span.To-from))
		if err := b.runChunk(ctx, from, n); err != nil {
			return err
		}
		for i, number := range b.result[:n] {
			if number == undecided {
				objects, err := b.settle(ctx, from+uint64(i))
				if err != nil {
					return err
				}
				number = b.outcome(objects)
			}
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
	return ctx.Err()
}

// runChunk sets the result of n soups. It decides only those that are in their
// cycle too soon to be among the longest-lived.
func (b *boards) runChunk(ctx context.Context, from uint64, n int) (err error) {
	b.maker.Boards(b.now[:n], from)
	for i := range n {
		b.place[i] = int32(i)
	}
	var late []int32
	for generation, mark := 0, 0; n > 0 && generation < boardGenerations; {
		stride := boardStride
		if generation < b.record {
			stride = min(stride, b.record-generation)
		} else if late == nil {
			// These run on only so that their cycles are known next time.
			late = append(late, b.place[:n]...)
		}
		if generation >= mark {
			copy(b.marked[:], b.now[:n])
			mark = generation + max(boardStride, generation-2*boardStride)
		}
		b.stepper.Run(b.now[:n], stride)
		generation += stride
		if n, err = b.dropRepeated(ctx, b.dropKnown(n)); err != nil {
			return err
		}
	}
	for _, place := range late {
		b.result[place] = undecided
	}
	return nil
}

// dropKnown decides the boards that are in the cache, marks the rest undecided, and returns how many are left.
func (b *boards) dropKnown(n int) (running int) {
	// Whether a board is known is a toss-up, so nothing may branch on it. The
	// look-ups have a loop to themselves, where they can wait for memory together.
	var found [boardsAtOnce]int32
	for i, board := range b.now[:n] {
		number, miss := b.known.Peek(memo.Key{A: board, B: finalKey})
		found[i] = number | int32(int64(miss|-miss)>>63)
	}
	const mask = boardsAtOnce - 1
	for i, number := range found[:n] {
		place := b.place[i]
		b.result[place&mask] = number
		b.now[running&mask], b.marked[running&mask], b.place[running&mask] = b.now[i], b.marked[i], place
		running += int(uint32(number) >> 31)
	}
	return running
}

// dropRepeated decides the boards that are as they were at the mark.
func (b *boards) dropRepeated(ctx context.Context, n int) (running int, err error) {
	for i, board := range b.now[:n] {
		if board != b.marked[i] {
			b.now[running], b.marked[running], b.place[running] = board, b.marked[i], b.place[i]
			running++
		} else if b.result[b.place[i]], err = b.learn(ctx, board); err != nil {
			return 0, err
		}
	}
	return running, nil
}
