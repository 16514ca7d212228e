package ash

import (
	"context"
	"crypto/md5"
	"fmt"
	"maps"
	"slices"

	"lifezoo/engine"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

const (
	// What reaches its limit sooner than this is exploding, not growing in a line.
	linearAfter     = 1024
	firstGrowthTest = 1 << 14 // in rules other than Life
	// Activity within this many cells is one head, and is cut out with this much around it.
	headReach, headRoom = 256, 120
	maxHeads            = 256
)

// countGrowth adds the growth objects of a world that has run for long, if
// all that stirs in it either grows linearly or repeats. Each head is measured
// by itself, so that old ash and other heads leave no mark on its code.
func (s *Settler) countGrowth(ctx context.Context) bool {
	if s.universe.Grid.Bounded() || s.world.Generation() < linearAfter {
		return false
	}
	heads := s.heads()
	// A ship far from every head, and not yet gone, may be a signal that will change everything.
	astray := func(f flight) bool {
		at := f.track(s.world.Generation(), s.world.Generation()+1).Min
		return f.meets != never ||
			f.until != never && !slices.ContainsFunc(heads, func(head pattern.Box) bool { return head.Grow(4 * headReach).Has(at) })
	}
	if len(heads) > maxHeads || slices.ContainsFunc(s.sky.flights, astray) {
		return false
	}
	var found []ID
	for _, head := range heads {
		code, regular := s.measure(ctx, s.cutOut(head), s.effort/4/len(heads))
		if !regular {
			return false
		}
		if code != "" {
			found = append(found, s.id(code))
		}
	}
	s.objects = append(s.objects, found...)
	return len(found) > 0
}

// heads returns a box around each group of changes.
func (s *Settler) heads() (heads []pattern.Box) {
	boxes := s.world.Activity(nil)
	byCorner := map[pattern.Cell]pattern.Box{}
	for _, box := range boxes {
		byCorner[box.Min] = byCorner[box.Min].Union(box)
	}
	corners := pattern.New(slices.Collect(maps.Keys(byCorner)))
	for _, group := range corners.Near(headReach).Split(corners) {
		var head pattern.Box
		for _, corner := range group {
			head = head.Union(byCorner[corner])
		}
		heads = append(heads, head)
	}
	return heads
}

// cutOut returns the cells around a head, less the debris that the cut would break.
func (s *Settler) cutOut(head pattern.Box) pattern.Pattern {
	const reach = 4 // more than the gaps within any phase of common debris
	cells := s.world.Within(head.Grow(headRoom))
	var kept []pattern.Cell
	for _, piece := range cells.Near(reach).Split(cells) {
		if box := piece.Box(); head.Grow(headRoom-reach).Contains(box) || !box.Intersect(head).Empty() {
			kept = append(kept, piece...)
		}
	}
	return pattern.New(kept)
}

// measure returns the code of cells that grow linearly, or "" for cells that come to repeat in place.
func (s *Settler) measure(ctx context.Context, cells pattern.Pattern, effort int) (code string, regular bool) {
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
				return "", false
			}
			s.probe.Run(engine.Round)
		}
		if period, _ := s.probe.Period(); period > 0 {
			return "", true
		}
		if _, linear := growthCode(rounds[warmUp/engine.Round:], longest/engine.Round); !linear {
			continue
		}
		series := make([]int, warmUp+3*longest)
		if s.probe.Populations(series, cells, goOn) {
			return growthCode(series[warmUp:], longest)
		}
	}
	return "", false
}

// growthCode returns yl{p}_{q}_{m}_{h} for a series of populations that grows
// linearly with a period of at most longest, as docs/objects.md defines it.
func growthCode(series []int, longest int) (code string, linear bool) {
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
			return "", false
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
		return "", false
	}
	return fmt.Sprintf("yl%d_%d_%d_%x", p, q, sum, md5.Sum(fmt.Appendf(nil, "%d#%d", squares, cubes))), true
}
