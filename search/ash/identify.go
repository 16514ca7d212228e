package ash

import (
	"cmp"
	"context"
	"math"
	"slices"

	"lifezoo/engine"
	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// Count is how many there are of one object.
type Count struct {
	Code  string
	Count int
}

// Fate is what a pattern is, or becomes.
type Fate struct {
	Objects     []Count // by code; if not Settled, the growth objects or one "unsettled"
	Settled     bool
	Lifespan    int    // if Settled: the first generation from which the population is periodic
	Period      int    // if the pattern as given repeats
	Code        string // its code then, unless it is too wide or its period too long to have one
	Generations int    // how far it was run
}

// The limits of Identify when none are given. The effort, in windows stepped, takes a second or two.
const (
	identifyGenerations = 1 << 20
	identifyPopulation  = 250_000 // and four times the pattern's own
	identifyEffort      = 12_000_000
	longestShip         = 1 << 16 // period
	// A code takes every cell of every phase in eight orientations.
	maxCodeCells = 20_000_000
)

// Identify runs any pattern to its end. With zero limits it chooses ones that
// give an answer within seconds. For a soup, pass its census's SoupLimits.
func Identify(ctx context.Context, k engine.Kernel, u rule.Universe, p pattern.Pattern, limits census.Limits) (Fate, error) {
	defaults := census.Limits{Generations: identifyGenerations + census.LapAllowance(u.Grid), Population: identifyPopulation + 4*len(p)}
	s := NewSettler(k, u, limits.Or(defaults))
	if err := s.load(p); err != nil {
		return Fate{}, err
	}
	if limits == (census.Limits{}) {
		s.effort = identifyEffort/cost(u.Rule) + 2500*s.world.Tiles()
		s.looks.widest = min(2*max(p.Box().Width(), p.Box().Height()), 4096)
	}
	s.begin()
	// An engineered ship may be too large, or too slow to repeat, for a far look.
	if box := p.Box(); len(p) > engineeredFrom && !u.Grid.Bounded() && max(box.Width(), box.Height()) < 1<<15 {
		if found := s.tryShip(p.AtOrigin(), min(longestShip, s.limits.Generations)); found != nil {
			s.sky.lift(found, box)
		}
	}
	ash, err := s.settle(ctx)
	if err != nil {
		return Fate{}, err
	}
	fate := Fate{Objects: s.Counts(ash.Objects), Settled: ash.Settled, Generations: s.world.Generation()}
	if !ash.Settled {
		return fate, nil
	}
	if len(p) > 0 && s.movesAsOne() && s.rewound().Equal(p) {
		fate.Period, fate.Code = s.wholeCode(p, fate.Objects)
		return fate, nil
	}
	s.effort = never
	fate.Lifespan, err = s.lifespan(ctx, ash.By, func() { s.world.Load(p) })
	return fate, err
}

// cost is roughly how many times longer than in Life a window takes to step.
func cost(r rule.Rule) int {
	switch {
	case r == rule.Life:
		return 1
	case r.LifeLike():
		return 3
	}
	return 10
}

// Counts adds up objects, in the order of their codes.
func (s *Settler) Counts(objects []ID) []Count {
	byID := map[ID]int{}
	for _, id := range objects {
		byID[id]++
	}
	counts := make([]Count, 0, len(byID))
	for id, n := range byID {
		counts = append(counts, Count{s.Code(id), n})
	}
	slices.SortFunc(counts, func(a, b Count) int { return cmp.Compare(a.Code, b.Code) })
	return counts
}

// movesAsOne reports whether everything in a settled world has one velocity.
func (s *Settler) movesAsOne() bool {
	flights := s.sky.flights
	return len(flights) == 0 || s.world.Population() == 0 &&
		!slices.ContainsFunc(flights, func(f flight) bool { return !f.keepsPace(flights[0].ship) })
}

// rewound returns what generation 0 would be if a settled world had always been so.
func (s *Settler) rewound() pattern.Pattern {
	var cells []pattern.Cell
	for _, l := range s.groundLoops() {
		probe := s.probeFor(l.universe)
		probe.Load(l.cells)
		probe.Run(l.period - l.start%l.period)
		cells = append(cells, probe.Cells()...)
	}
	for i := range s.sky.flights {
		cells = append(cells, s.sky.flights[i].cells(0)...)
	}
	return pattern.New(cells)
}

// wholeCode returns the period and code of a pattern that repeats, given its
// objects. The period is 0 if it is too large to work out.
func (s *Settler) wholeCode(p pattern.Pattern, parts []Count) (period int, code string) {
	if len(parts) == 1 && parts[0].Count == 1 {
		return object.PeriodOf(parts[0].Code), parts[0].Code
	}
	period = 1
	for _, part := range parts {
		own := object.PeriodOf(part.Code)
		if period > math.MaxInt/own {
			return 0, ""
		}
		period = census.LCM(period, own)
	}
	if s.universe.Grid.Wrap {
		_, period = s.End() // its ships must come round
	}
	if period <= maxCodeCells/len(p) {
		if o := object.Find(s.universe, p, period); o != nil {
			return o.Period, o.Code
		}
	}
	return period, ""
}
