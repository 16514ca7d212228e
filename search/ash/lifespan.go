package ash

import (
	"context"

	"lifezoo/engine"
	"lifezoo/engine/pattern"
)

// Lifespan returns the first generation from which the population of a soup
// that settles is periodic. It takes a few times as long as Settle.
func (s *Settler) Lifespan(ctx context.Context, soup *pattern.Bitmap) (int, error) {
	ash, err := s.Settle(ctx, soup)
	if err != nil {
		return 0, err
	}
	return s.lifespan(ctx, ash.By, func() { s.world.LoadBitmap(soup) })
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
func (s *Settler) rhythms() (all []rhythm) {
	now := s.world.Generation()
	for _, f := range s.sky.flights {
		all = append(all, rhythm{f.start, f.populations})
	}
	for _, l := range s.loops {
		probe := s.probeFor(l.universe)
		probe.Load(l.cells)
		all = append(all, rhythm{l.start + 1, probe.Populations(nil, l.period)})
	}
	if s.loops == nil {
		period, _ := s.world.Period()
		all = append(all, rhythm{now + 1, s.world.Populations(nil, period)})
	}
	return all
}

// lifespan follows a settle. It runs the pattern again, ever further back from
// the end, until it finds the last generation whose population is out of rhythm.
func (s *Settler) lifespan(ctx context.Context, by int, load func()) (int, error) {
	rhythms := s.rhythms()
	for back := 64; by > 0; back *= 4 {
		from := max(0, by-back) / engine.Round * engine.Round
		load()
		if err := s.runTo(ctx, from); err != nil {
			return 0, err
		}
		series := []int{s.world.Population()}
		for len(series) < by-from {
			if series = s.world.Populations(series, min(1024, by-from-len(series))); ctx.Err() != nil {
				return 0, ctx.Err()
			}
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
