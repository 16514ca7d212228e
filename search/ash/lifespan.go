package ash

import (
	"context"
	"slices"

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

// lifespan follows a settle. It runs the pattern again, ever further back from
// the end, until it finds the last generation whose population is out of rhythm.
func (s *Settler) lifespan(ctx context.Context, by int, load func()) (int, error) {
	goOn := func(int) bool { return ctx.Err() == nil }
	var ground []rhythm
	for _, l := range s.groundLoops() {
		r := rhythm{l.start, make([]int, l.period)}
		s.probeFor(l.universe).Populations(r.populations, l.cells, goOn)
		ground = append(ground, r)
	}
	escaped := slices.Clone(s.sky.flights)
	// The last ship is lifted, or a cycle seen, some time after the population finds
	// its rhythm. A large world is slower to see a cycle.
	back := 32 * engine.Round
	if !s.world.Asleep() {
		back += (32 + s.world.Tiles()/2) * engine.Round
	}
	for ; by > 0; back *= 8 {
		// The first generations cost the most, and are left until they are needed.
		from := max(0, by-back, (by-1024)/4/engine.Round*engine.Round)
		load()
		if err := s.runTo(ctx, from); err != nil {
			return 0, err
		}
		// A ship that has already left for good keeps its rhythm, and need not be followed.
		rhythms := slices.Clone(ground)
		for _, f := range s.sky.dismiss(escaped) {
			rhythms = append(rhythms, rhythm{f.start, f.populations})
		}
		s.sky.landAll()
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
