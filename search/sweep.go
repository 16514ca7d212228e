package search

import (
	"context"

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
// If ctx ends, the tally covers most of the grids that were visited.
func Sweep(ctx context.Context, job Job, generations int, visit func(*Trace)) (*census.Tally, error) {
	t := tracer{newWorker(job), engine.New(job.Kernel, job.Census.Universe), generations}
	total := new(census.Tally)
	for _, span := range job.Spans {
		for from := span.From; from < span.To; from += sweepBatch {
			b := batch{span: census.Span{From: from, To: min(from+sweepBatch, span.To)}, record: record(total.Longest)}
			tally, err := t.sweep(ctx, b, visit)
			if err != nil {
				return total, err
			}
			total.Add(tally)
		}
	}
	return total, nil
}

const sweepBatch = 1024

type tracer struct {
	*worker
	world       *engine.World
	generations int
}

func (t tracer) sweep(ctx context.Context, b batch, visit func(*Trace)) (*census.Tally, error) {
	t.begin(b)
	var trace Trace
	for index := b.span.From; index < b.span.To; index++ {
		soup := t.maker.Bitmap(index)
		left, err := t.settler.Settle(ctx, soup)
		if err != nil || ctx.Err() != nil {
			return nil, ctx.Err()
		}
		t.note(index, left)
		trace = Trace{
			Index: index, Density: t.job.Census.DensityOf(index), Start: soup.Pattern(),
			Objects: t.settler.Counts(left.Objects), Population: trace.Population[:0],
		}
		trace.End, trace.Period = t.settler.End()
		t.world.LoadBitmap(soup)
		trace.Population = t.world.Populations(append(trace.Population, len(trace.Start)), t.generations)
		visit(&trace)
	}
	return t.finish(ctx, b)
}
