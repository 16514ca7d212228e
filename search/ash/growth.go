package ash

import (
	"context"
	"maps"
	"slices"

	"lifezoo/engine"
	"lifezoo/engine/census"
	"lifezoo/engine/pattern"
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
		at := f.reach(s.world.Generation()).Min
		return f.meets != never ||
			f.until != never && !slices.ContainsFunc(heads, func(head pattern.Box) bool { return head.Grow(4 * headReach).Has(at) })
	}
	if len(heads) > maxHeads || slices.ContainsFunc(s.sky.flights, astray) {
		return false
	}
	var found []ID
	for _, head := range heads {
		cells, effort := s.cutOut(head), s.effort/4/len(heads)
		whole, regular := s.measure(ctx, cells, effort)
		if !regular {
			return false
		}
		for _, part := range s.partGrowth(ctx, cells, whole, effort) {
			found = append(found, s.id(part.code))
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

// partGrowth returns the engines of a head that grow side by side without
// touching, or else the whole.
func (s *Settler) partGrowth(ctx context.Context, cells pattern.Pattern, whole growth, effort int) []growth {
	const fewCells = 5000 // more is a stream or a restless trail, and costly to go through again
	if whole.gain == 0 {
		return nil
	} else if len(cells) > fewCells {
		return []growth{whole}
	}
	s.probe.Load(cells)
	s.probe.Trace(census.LCM(2*whole.period, engine.Round))
	clusters, _ := s.clusters(s.probe, s.probe.Cells())
	clusters = slices.DeleteFunc(clusters, func(c cluster) bool {
		period, _ := s.repeats(s.probe, c.cells, 64)
		return period > 0 || len(c.cells) == 0
	})
	var parts []growth
	left := whole.gain
	for i := 0; i < len(clusters) && len(clusters) > 1; i++ {
		part, regular := s.measure(ctx, clusters[i].cells, effort/len(clusters))
		if !regular || part.gain > 0 && whole.period%part.period != 0 {
			return []growth{whole}
		} else if part.gain > 0 {
			parts, left = append(parts, part), left-part.gain*whole.period/part.period
		}
	}
	if left != 0 || len(parts) < 2 {
		return []growth{whole}
	}
	return parts
}
