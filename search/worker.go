package search

import (
	"context"
	"time"

	"lifezoo/engine/census"
	"lifezoo/engine/pattern"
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
		t, err := w.search(ctx, b, w.settleAll)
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

	finds   []census.Find // by ash.ID
	longest []census.Lifespan
	record  int // the lifespan that a soup must pass to join them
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

// search tallies what run counts in a batch.
func (w *worker) search(ctx context.Context, b batch, run func(context.Context, census.Span) error) (*census.Tally, error) {
	if w.settler.Full() || w.boards != nil && w.boards.full() {
		w.forget()
	}
	w.record, w.longest = b.record, nil
	if err := run(ctx, b.span); err != nil {
		return nil, err
	}
	t := &census.Tally{Spans: census.Spans{b.span}, Finds: map[string]census.Find{}, Longest: w.longest}
	for id, find := range w.finds {
		if find.Count > 0 {
			t.Finds[w.settler.Code(ash.ID(id))], w.finds[id] = find, census.Find{}
		}
	}
	return t, nil
}

func (w *worker) settleAll(ctx context.Context, span census.Span) error {
	if w.boards != nil {
		return w.boards.settleAll(ctx, span)
	}
	for index := span.From; index < span.To; index++ {
		objects, err := w.settle(ctx, index)
		if err != nil {
			return err
		}
		w.count(objects, 1, index)
	}
	return nil
}

// settle returns a soup's objects, and ranks it.
func (w *worker) settle(ctx context.Context, index uint64) ([]ash.ID, error) {
	soup := w.maker.Bitmap(index)
	left, err := w.settler.Settle(ctx, soup)
	if err != nil {
		return nil, err
	}
	return left.Objects, w.rank(ctx, index, soup, left)
}

// rank works out the lifespan of the soup just settled, if it could be among
// the longest-lived. A tie goes to the earlier soup, so they must come in order.
func (w *worker) rank(ctx context.Context, index uint64, soup *pattern.Bitmap, left ash.Ash) error {
	if !left.Settled || left.By <= w.record {
		return nil
	}
	lifespan, err := w.settler.Lifespan(ctx, soup, left)
	if lifespan > w.record {
		w.longest = census.Longest(append(w.longest, census.Lifespan{Soup: index, Generations: lifespan}))
		w.record = max(w.record, record(w.longest))
	}
	return err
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
