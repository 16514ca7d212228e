package search

import (
	"context"
	"math/bits"
	"sync"

	"lifezoo/engine"
	"lifezoo/engine/census"
	"lifezoo/engine/pattern"
	"lifezoo/search/ash"
)

// Trace is the life of one grid in a sweep.
type Trace struct {
	Index      uint64
	Density    float64
	Start      pattern.Pattern
	End        pattern.Pattern // the grid at some generation in its cycle
	Population []int           // from generation 0 on
	Period     int             // of the whole grid; 0 if it died or was given up
	Objects    []ash.Count
}

// Sweep searches a job on a bounded grid, and also traces each grid's
// population for the given number of generations. It calls visit for each grid
// in order; visit must copy the Trace and its Population if it keeps them.
// If ctx ends, the tally covers just the grids that were visited.
func Sweep(ctx context.Context, job Job, generations int, visit func(*Trace)) (*census.Tally, error) {
	const cellsAtOnce = 1 << 17 // and populations, for each worker
	size := uint64(max(1, cellsAtOnce/(generations+1+job.Census.Grid.Width*job.Census.Grid.Height)))
	tracers := make([]tracer, min(uint64(job.workers()), job.Spans.Count()/size+1))
	for i := range tracers {
		tracers[i] = tracer{worker: newWorker(job), world: engine.New(job.Kernel, job.Census.Universe), generations: generations}
	}
	total := new(census.Tally)
	for left := job.Spans; len(left) > 0; {
		var busy sync.WaitGroup
		dealt := 0
		for ; dealt < len(tracers) && len(left) > 0; dealt++ {
			t, b := &tracers[dealt], batch{span: left.First(size)[0], record: record(total.Longest)}
			left = left.Without(census.Spans{b.span})
			busy.Go(func() { t.tally, _ = t.search(ctx, b, t.traceEach) }) // it fails only if ctx ends
		}
		busy.Wait()
		for _, t := range tracers[:dealt] {
			if ctx.Err() != nil {
				return total, ctx.Err()
			}
			for i := range t.traces {
				visit(&t.traces[i])
			}
			total.Add(t.tally)
		}
	}
	return total, nil
}

// tracer is a worker that keeps a Trace of each grid in its last batch.
type tracer struct {
	*worker
	world       *engine.World
	generations int
	traces      []Trace
	populations []int
	tally       *census.Tally
}

func (t *tracer) traceEach(ctx context.Context, span census.Span) error {
	n, length := int(span.To-span.From), t.generations+1
	t.traces, t.populations = t.traces[:0], append(t.populations[:0], make([]int, n*length)...)
	for i := range n {
		index := span.From + uint64(i)
		soup := t.maker.Bitmap(index)
		trace := Trace{Index: index, Density: t.job.Census.DensityOf(index), Start: soup.Pattern(), Population: t.populations[i*length:][:length]}
		left, err := t.settler.Settle(ctx, soup)
		if err != nil {
			return err
		}
		trace.Objects = t.settler.Counts(left.Objects)
		trace.End, trace.Period = t.settler.End()
		t.count(left.Objects, 1, index)
		if err := t.rank(ctx, index, soup, left); err != nil {
			return err
		}
		if t.boards == nil {
			t.world.Populations(trace.Population, trace.Start, func(int) bool { return ctx.Err() == nil })
		}
		t.traces = append(t.traces, trace)
	}
	if t.boards != nil {
		boards := make([]pattern.Board, n, n+engine.BoardBatch)
		t.maker.Boards(boards, span.From)
		for generation := range length {
			for i, board := range boards {
				t.populations[i*length+generation] = bits.OnesCount64(board)
			}
			t.boards.stepper.Run(boards, 1)
		}
	}
	return nil
}
