package ash

import (
	"context"

	"lifezoo/engine"
	"lifezoo/engine/pattern"
)

// Lifespan returns the first generation from which the population of a soup
// is periodic. It must follow the Settle of that soup, and takes a few times as long.
func (s *Settler) Lifespan(ctx context.Context, soup *pattern.Bitmap, left Ash) (int, error) {
	return s.lifespan(ctx, left.By, func() { s.world.LoadBitmap(soup) })
}

// rhythm is a population that repeats.
type rhythm struct {
	start       int
	populations []int
}

func (r rhythm) at(t int) int {
	period := len(r.populations)
	return r.populations[((t-r.start)%period+period)%period]
}

// rhythms returns the populations of the parts of a world that has settled.
func (s *Settler) rhythms(goOn func(int) bool) (all []rhythm) {
	for _, f := range s.sky.flights {
		all = append(all, rhythm{f.start, f.populations})
	}
	for _, l := range s.groundLoops() {
		r := rhythm{l.start, make([]int, l.period)}
		s.probeFor(l.universe).Populations(r.populations, l.cells, goOn)
		all = append(all, r)
	}
	return all
}

// lifespan follows a settle. It runs the pattern again, ever further back from
// the end, until it finds the last generation whose population is out of rhythm.
func (s *Settler) lifespan(ctx context.Context, by int, load func()) (int, error) {
	goOn := func(int) bool { return ctx.Err() == nil }
	rhythms := s.rhythms(goOn)
	// A world is seen to sleep at once, but a longer cycle only some time after it began.
	back := 4 * engine.Round
	if !s.world.Asleep() {
		back *= 16
	}
	for ; by > 0; back *= 8 {
		from := max(0, by-back)
		load()
		if err := s.runTo(ctx, from); err != nil {
			return 0, err
		}
		series := make([]int, by-from)
		if !s.world.Populations(series, s.world.Cells(), goOn) {
			return 0, ctx.Err()
		}
		for ; by > from; by-- {
			expected := 0
			for _, r := range rhythms {
				expected += r.at(by - 1)
			}
			if series[by-1-from] != expected {
				return by, nil
			}
		}
	}
	return 0, nil
}
