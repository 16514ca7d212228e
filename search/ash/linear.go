package ash

import (
	"context"
	"crypto/md5"
	"fmt"

	"lifezoo/engine"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// growth is a linear growth: gain cells in every period generations.
type growth struct {
	code         string
	period, gain int
}

// measure returns how cells grow: not at all, if they come to repeat in place.
func (s *Settler) measure(ctx context.Context, cells pattern.Pattern, effort int) (_ growth, regular bool) {
	const warmUp = 512
	// What grows in a line grows no faster now than the whole world has on average.
	rate := 1 + 3*(s.world.Population()+s.sky.population)/(2*s.world.Generation())
	goOn := func(population int) bool {
		return population <= 2*len(cells)+1000+rate*s.probe.Generation() && s.probe.Effort() < effort && ctx.Err() == nil
	}
	periods := []int{1200}
	if s.universe.Rule == rule.Life {
		periods = append(periods, 4800) // switch engines that work together can take that long
	}
	for _, longest := range periods {
		// Whole rounds are a quarter of the work, and enough to refuse a replicator.
		rounds := make([]int, (warmUp+3*longest)/engine.Round)
		s.probe.Load(cells)
		for i := range rounds {
			if rounds[i] = s.probe.Population(); !goOn(rounds[i]) {
				return growth{}, false
			}
			s.probe.Run(engine.Round)
		}
		if period, _ := s.probe.Period(); period > 0 {
			return growth{}, true
		}
		if _, linear := growthCode(rounds[warmUp/engine.Round:], longest/engine.Round); !linear {
			continue
		}
		series := make([]int, warmUp+3*longest)
		if s.probe.Populations(series, cells, goOn) {
			return growthCode(series[warmUp:], longest)
		}
	}
	return growth{}, false
}

// growthCode returns yl{p}_{q}_{m}_{h} for a series of populations that grows
// linearly with a period of at most longest, as docs/objects.md defines it.
func growthCode(series []int, longest int) (_ growth, linear bool) {
	gain := func(t, p int) int { return series[t+p] - series[t] }
	// repeats reports whether the gain over p generations has period q.
	repeats := func(p, q int) bool {
		for t := range len(series) - p - q {
			if gain(t, p) != gain(t+q, p) {
				return false
			}
		}
		return true
	}
	p, q := 1, 1
	for ; !repeats(p, p); p++ {
		if p == longest {
			return growth{}, false
		}
	}
	for !repeats(p, q) {
		q++
	}
	var sum, squares, cubes int
	for t := range p {
		d := gain(t, q)
		sum, squares, cubes = sum+d, squares+d*d, cubes+d*d*d
	}
	if sum <= 0 {
		return growth{}, false
	}
	code := fmt.Sprintf("yl%d_%d_%d_%x", p, q, sum, md5.Sum(fmt.Appendf(nil, "%d#%d", squares, cubes)))
	return growth{code, p, sum / q}, true
}
