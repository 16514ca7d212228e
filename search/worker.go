package search

import (
	"cmp"
	"context"
	"slices"
	"time"

	"lifezoo/engine/census"
	"lifezoo/search/ash"
	"lifezoo/search/soup"
)

// batchTime is how long a batch should take: long enough that its tally costs
// nothing, short enough that little is lost at Ctrl-C.
const batchTime = 20 * time.Millisecond

func (s *Search) work(ctx context.Context) {
	w := newWorker(s.job)
	for size := uint64(1); ; {
		b, ok := s.deal(size)
		if !ok {
			return
		}
		start := time.Now()
		t, err := w.search(ctx, b)
		if err != nil {
			return
		}
		s.join(b, t)
		pace := float64(batchTime) / float64(time.Since(start)+1)
		size = max(1, uint64(float64(b.span.To-b.span.From)*min(max(pace, 0.5), 4)))
	}
}

// worker searches batches. It counts in integers, and makes strings only once a batch.
type worker struct {
	job     Job
	maker   *soup.Maker
	settler *ash.Settler
	boards  *boards // if the grid is small enough

	finds    []census.Find // by ash.ID
	hopefuls []census.Lifespan
	record   int
}

func newWorker(job Job) *worker {
	w := &worker{job: job, maker: soup.NewMaker(job.Census, job.Seed)}
	w.forget()
	return w
}

// forget starts the worker's caches afresh.
func (w *worker) forget() {
	c := w.job.Census
	w.settler, w.finds = ash.NewSettler(w.job.Kernel, c.Universe, c.SoupLimits()), nil
	w.boards = newBoards(w)
}

func (w *worker) search(ctx context.Context, b batch) (*census.Tally, error) {
	w.begin(b)
	run := w.settleEach
	if w.boards != nil {
		run = w.boards.settleAll
	}
	if err := run(ctx, b.span); err != nil {
		return nil, err
	}
	return w.finish(ctx, b)
}

func (w *worker) begin(b batch) {
	if w.settler.Full() || w.boards != nil && w.boards.full() {
		w.forget()
	}
	w.record, w.hopefuls = b.record, w.hopefuls[:0]
}

func (w *worker) finish(ctx context.Context, b batch) (*census.Tally, error) {
	t := &census.Tally{Spans: census.Spans{b.span}, Finds: map[string]census.Find{}}
	for id, find := range w.finds {
		if find.Count > 0 {
			t.Finds[w.settler.Code(ash.ID(id))], w.finds[id] = find, census.Find{}
		}
	}
	var err error
	t.Longest, err = w.longest(ctx)
	return t, err
}

func (w *worker) settleEach(ctx context.Context, span census.Span) error {
	for index := span.From; index < span.To; index++ {
		left, err := w.settler.Settle(ctx, w.maker.Bitmap(index))
		if err != nil {
			return err
		}
		w.note(index, left)
	}
	return nil
}

// note counts one soup.
func (w *worker) note(index uint64, left ash.Ash) {
	w.count(left.Objects, 1, index)
	if left.Settled {
		w.hope(index, left.By)
	}
}

// count adds objects that each of n soups left, the first of them samples.
func (w *worker) count(objects []ash.ID, n uint64, samples ...uint64) {
	for _, id := range objects {
		if int(id) >= len(w.finds) {
			w.finds = append(w.finds, make([]census.Find, int(id)+1-len(w.finds))...)
		}
		find := &w.finds[id]
		find.Count += n
		find.AddSamples(samples)
	}
}

// hope notes a soup that settled by some generation, if that could be a record.
func (w *worker) hope(index uint64, by int) {
	if by > w.record {
		w.hopefuls = append(w.hopefuls, census.Lifespan{Soup: index, Generations: by})
	}
}

// longest works out exact lifespans, for as few of the hopefuls as it can.
func (w *worker) longest(ctx context.Context) (leaders []census.Lifespan, err error) {
	slices.SortFunc(w.hopefuls, func(a, b census.Lifespan) int { return cmp.Compare(b.Generations, a.Generations) })
	for _, soup := range w.hopefuls {
		if soup.Generations < record(leaders) {
			break
		}
		if soup.Generations, err = w.settler.Lifespan(ctx, w.maker.Bitmap(soup.Soup)); err != nil {
			return nil, err
		}
		if soup.Generations > w.record {
			leaders = census.Longest(append(leaders, soup))
		}
	}
	return leaders, nil
}
