package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"lifezoo/catalog"
	"lifezoo/catalog/haul"
	"lifezoo/engine/census"
)

const (
	// The last commit is tried this often, and this far apart.
	lastAttempts, retryPause = 3, 300 * time.Millisecond
	// hurried is how long the last commit may wait after an interrupt.
	hurried = 1500 * time.Millisecond
)

// catalogueKeeper commits to the catalogue. What it cannot commit it holds for
// the next attempt, with a copy in a haul file in case there is none.
type catalogueKeeper struct {
	*env
	unsaved
	failure error // of the latest commit
}

func (k *catalogueKeeper) open(run haul.Haul) (census.Spans, error) {
	k.pending, k.beside = run, k.dbPath()
	if _, err := k.catalogue().Record(k.ctx, &k.pending); err != nil {
		return nil, err
	}
	return k.catalogue().Searched(k.ctx, run.Census, run.Seed)
}

func (k *catalogueKeeper) commit(ctx context.Context, p *progress) (gain catalog.Gain, err error) {
	if len(k.pending.Tally.Spans) == 0 {
		return gain, nil
	}
	zoo := k.catalogue()
	zoo.Waiting = func() {
		if k.failure == nil {
			p.say(waitingNotice, zoo.Path)
		}
	}
	gain, err = zoo.Record(ctx, &k.pending)
	zoo.Waiting = nil
	if err != nil {
		return catalog.Gain{}, err
	}
	if k.failure != nil {
		p.say("The catalogue can be written again, and now holds every soup so far.")
	}
	k.dropRescue()
	k.pending.Tally, k.failure = new(census.Tally), nil
	return gain, nil
}

// hopeless reports whether trying again cannot help.
func hopeless(err error) bool {
	return errors.Is(err, catalog.ErrDamaged) || errors.Is(err, catalog.ErrForeign) || errors.Is(err, catalog.ErrNewer)
}

func (k *catalogueKeeper) keep(tally *census.Tally, p *progress) (catalog.Gain, error) {
	k.hold(tally)
	gain, err := k.commit(k.ctx, p)
	switch {
	case err == nil || errors.Is(err, context.Canceled): // after an interrupt, close comes next
		return gain, nil
	case hopeless(err):
		return gain, err
	case k.failure == nil:
		p.say("Cannot commit: %v\nThe search goes on, keeps its finds and will try again.", err)
	}
	k.failure = err
	if time.Since(k.rescued) >= checkpointEvery {
		before := k.rescue
		if err := k.writeRescue(); err != nil {
			p.say("Cannot write a haul either: %v", err)
		} else if k.rescue != before {
			p.say("Until then they are also saved in %s.", k.rescue)
		}
	}
	return gain, nil
}

func (k *catalogueKeeper) close(tally *census.Tally, p *progress) (gain catalog.Gain, err error) {
	k.hold(tally)
	ctx, cancel := k.lastContext()
	defer cancel()
	for attempt := 1; ; attempt++ {
		if gain, err = k.commit(ctx, p); err == nil {
			return gain, nil
		}
		if attempt == lastAttempts || hopeless(err) || errors.Is(err, catalog.ErrLocked) || ctx.Err() != nil {
			break
		}
		time.Sleep(retryPause)
	}
	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("%s is busy", k.dbPath())
	}
	return gain, k.lastResort(k.env, err)
}

// lastContext gives the last commit a little time even after an interrupt, and
// no more than that if a wait for the lock has only just failed.
func (k *catalogueKeeper) lastContext() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(k.ctx))
	hurry := func() { time.AfterFunc(hurried, cancel) }
	if errors.Is(k.failure, catalog.ErrLocked) {
		hurry()
	}
	context.AfterFunc(k.ctx, hurry)
	return ctx, cancel
}
