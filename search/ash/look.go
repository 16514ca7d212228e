package ash

import (
	"math/bits"

	"lifezoo/engine"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

const (
	lookEvery    = 32 // generations, at the most frequent
	firstFarLook = 384
	// Lifting stops when the world has not grown for this long. Nothing is
	// escaping then, and a ship that goes round an oscillator must stay on the
	// ground for the cycle to be seen.
	restAfter = 4096
)

// looks is the timetable of looking for ships. It follows the generation and
// the cells alone, so a soup reaches a limit at the same point on any machine.
type looks struct {
	next, far int
	effort    int  // spent on far looks, in the unit of World.Effort
	counted   int  // World.Effort when the population was last counted
	widest    int  // a size of cluster that every far look tries
	grounded  bool // never lift
	specks    []engine.Speck
}

func (l *looks) reset() {
	l.next, l.far, l.effort, l.counted = lookEvery, firstFarLook, 0, 0
}

// look lifts the ships that are clear of everything else.
func (s *Settler) look() {
	l, now := &s.looks, s.world.Generation()
	// Life's ships are slow to get clear, so it pays to look half as often. Near
	// a limit that would change which soups reach it.
	s.sky.every = lookEvery
	if s.universe.Rule == rule.Life && s.limits.Generations-now > 1<<16 && !s.mayHold(s.limits.Population/2) {
		s.sky.every *= 2
	}
	l.next = s.sky.lookBy(now + s.sky.every)
	steady := now - s.world.GrownAt()
	if l.grounded || s.universe.Grid.Bounded() || steady > restAfter {
		return
	}
	s.lookNear()
	// A ship that is still on the ground makes the world grow.
	if now >= l.far && steady <= s.sky.every {
		l.far = now + max(firstFarLook, now/8)
		s.lookFar(now)
	}
}

// lookNear is cheap, and finds small ships as soon as they leave the reaction.
func (s *Settler) lookNear() {
	s.looks.specks = s.world.Specks(s.looks.specks[:0])
	for _, speck := range s.looks.specks {
		if found := s.smallShip(speck.Cells); found != nil {
			s.sky.lift(found, speck.Box)
		}
	}
}

// lookFar finds larger and slower ships, and wider convoys, as time goes on.
func (s *Settler) lookFar(now int) {
	age := 1 << (bits.Len(uint(now)) - 1)
	moat, side, generations := 16+age/512, max(s.looks.widest, 16+min(age/32, 512)), 64+age/8
	var tried pattern.Box
	for _, stir := range s.world.Activity(nil) {
		if s.exhausted() {
			return
		}
		// Blocks overstate the changes by up to seven cells on a side.
		if max(stir.Width(), stir.Height()) > side+14 || tried.Grow(moat).Contains(stir) && !tried.Empty() {
			continue
		}
		// Flights within the moat may be part of the cluster: a convoy, or a large ship's own gliders.
		for landed := true; landed; {
			tried = s.clusterAt(stir, moat, side)
			if tried.Empty() || max(tried.Width(), tried.Height()) > side {
				break
			}
			if landed = s.sky.landWithin(tried.Grow(moat)); !landed {
				if found := s.largeShip(s.world.Within(tried).AtOrigin(), generations); found != nil {
					s.sky.lift(found, tried)
				}
			}
		}
	}
}

// clusterAt returns the box of the cells in seed and all those that lie within
// a moat of that box. It stops once the box is over the given side.
func (s *Settler) clusterAt(seed pattern.Box, moat, side int) pattern.Box {
	box := s.world.Extent(seed)
	for !box.Empty() && max(box.Width(), box.Height()) <= side {
		wider := s.world.Extent(box.Grow(moat))
		s.looks.effort += (box.Width() + 2*moat) * (box.Height() + 2*moat) >> 12
		if wider == box {
			break
		}
		box = wider
	}
	return box
}
