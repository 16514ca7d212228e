// Package search runs soups on many cores and tallies what they leave.
package search

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"lifezoo/engine"
	"lifezoo/engine/census"
)

// Job is some soups to search. Their tally does not depend on Workers or Kernel.
type Job struct {
	Census  census.Census // normalised
	Seed    string        // as Census.Seed returned it
	Spans   census.Spans
	Workers int // 0 is one for each core
	Kernel  engine.Kernel
}

func (j Job) workers() int { return cmp.Or(j.Workers, runtime.GOMAXPROCS(0)) }

// Search is a job under way. Workers take batches of soups in order and share
// nothing else, so they meet only some fifty times a second each.
type Search struct {
	job      Job
	done     chan struct{}
	searched atomic.Uint64

	mutex   sync.Mutex
	room    sync.Cond // a batch has joined the tally, or the search has ended
	ended   bool
	left    census.Spans
	dealt   int                   // batches handed out
	joined  int                   // batches in the tally
	waiting map[int]*census.Tally // finished before an earlier batch
	tally   *census.Tally         // since the last Take
	longest []census.Lifespan     // since the start
}

// lead is how many batches for each worker may be finished ahead of a slow one.
const lead = 64

// Start begins a job. It ends when its soups are searched, or promptly when ctx ends.
func Start(ctx context.Context, job Job) *Search {
	s := &Search{job: job, done: make(chan struct{}), left: job.Spans, waiting: map[int]*census.Tally{}, tally: new(census.Tally)}
	s.room.L = &s.mutex
	// Without waiting for the workers: one may be deep in naming a huge object.
	stop := context.AfterFunc(ctx, s.end)
	go func() {
		var workers sync.WaitGroup
		for range min(uint64(job.workers()), job.Spans.Count()) {
			workers.Go(func() { s.work(ctx) })
		}
		workers.Wait()
		stop()
		s.end()
	}()
	return s
}

// Run searches a job and waits for it. If ctx ends first, it returns the tally so far and ctx's error.
func Run(ctx context.Context, job Job) (*census.Tally, error) {
	s := Start(ctx, job)
	<-s.Done()
	if s.Searched() < job.Spans.Count() {
		return s.Take(), ctx.Err()
	}
	return s.Take(), nil
}

// Done is closed when the search has ended. Take once more after that.
func (s *Search) Done() <-chan struct{} { return s.done }

// Searched is the number of soups that Take has returned or would return now.
func (s *Search) Searched() uint64 { return s.searched.Load() }

// Take returns what has been searched since the last Take. Together the
// tallies always cover the first soups of the job, with no gap.
func (s *Search) Take() *census.Tally {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	taken := s.tally
	s.tally = new(census.Tally)
	return taken
}

func (s *Search) end() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.ended {
		s.ended = true
		close(s.done)
		s.room.Broadcast()
	}
}

// batch is some soups for one worker.
type batch struct {
	number int
	span   census.Span
	record int // the lifespan that a soup must pass to be among the longest-lived
}

// deal hands out at most size soups, fewer near the end so that the workers finish together.
func (s *Search) deal(size uint64) (b batch, ok bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	workers := s.job.workers()
	for !s.ended && s.dealt-s.joined >= lead*workers {
		s.room.Wait()
	}
	if s.ended || len(s.left) == 0 {
		return b, false
	}
	if workers > 1 {
		size = min(size, s.left.Count()/uint64(2*workers)+1)
	}
	b = batch{s.dealt, s.left.First(size)[0], record(s.longest)}
	s.left = s.left.Without(census.Spans{b.span})
	s.dealt++
	return b, true
}

// record returns the lifespan that a later soup must pass to join the leaders.
func record(longest []census.Lifespan) int {
	if len(longest) < census.MaxLongest {
		return -1
	}
	return longest[census.MaxLongest-1].Generations
}

func (s *Search) join(b batch, t *census.Tally) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.waiting[b.number] = t
	for t = s.waiting[s.joined]; t != nil && !s.ended; t = s.waiting[s.joined] {
		delete(s.waiting, s.joined)
		s.joined++
		s.tally.Add(t)
		s.longest = census.Longest(append(s.longest, t.Longest...))
		s.searched.Add(t.Spans.Count())
	}
	s.room.Broadcast()
}
