package ash

import (
	"slices"

	"lifezoo/engine"
	"lifezoo/engine/pattern"
)

// A flight is cleared for at most this many generations at a time.
const longestLease = 16 * lookEvery

// sky holds the ships that are lifted out of a world, so that it need not step
// them. A flight goes on only while it is shown to be clear of every live cell
// and every other flight. Otherwise it lands, before anything can touch it.
type sky struct {
	world      *engine.World
	flights    []flight
	every      int // generations between looks, a power of two
	due        int // when some flight must next be cleared
	grownAt    int // the world's, at the last review
	population int
	effort     int // spent on flights, in the unit of World.Effort
}

func (s *sky) clear() {
	s.flights, s.due, s.population, s.effort, s.every = s.flights[:0], never, 0, 0, lookEvery
}

// lookBy returns the last look up to a generation. Leases end at looks, when the world has stopped anyway.
func (s *sky) lookBy(generation int) int { return generation &^ (s.every - 1) }

// escaped reports whether every flight is clear for ever, unless the world is disturbed.
func (s *sky) escaped() bool { return s.due == never }

// lift takes the ship in a box out of the world, if its way is clear until the next look.
func (s *sky) lift(found *ship, box pattern.Box) {
	now := s.world.Generation()
	f := flight{ship: found, start: now, corner: box.Min, until: now + s.every, lease: 4 * s.every}
	track := f.reach(now).Union(f.reach(f.until - 1))
	if s.world.Extent(track) != box {
		return
	}
	if f.meets = s.firstMeeting(&f, s.flights); f.meets < f.until {
		return
	}
	s.world.Erase(box)
	s.world.Watch(track)
	s.flights, s.due = append(s.flights, f), min(s.due, f.until)
	s.population += len(found.Cells)
}

func (s *sky) firstMeeting(f *flight, others []flight) int {
	when := never
	for i := range others {
		when = min(when, f.meeting(&others[i], s.world.Generation()))
	}
	s.effort += len(others) / 4
	return when
}

// landWithin lands the flights that overlap a box, and reports whether there were any.
func (s *sky) landWithin(box pattern.Box) (landed bool) {
	now := s.world.Generation()
	for i := len(s.flights) - 1; i >= 0; i-- {
		if !s.flights[i].reach(now).Intersect(box).Empty() {
			s.land(i)
			landed = true
		}
	}
	return landed
}

// land puts a flight back. That disturbs the world, so the others are cleared again.
func (s *sky) land(i int) {
	s.world.Put(s.flights[i].cells(s.world.Generation()))
	s.population -= len(s.flights[i].Cells)
	s.flights = slices.Delete(s.flights, i, i+1)
	for j := i; j < len(s.flights); j++ {
		if f := &s.flights[j]; f.meets != never {
			f.meets = s.firstMeeting(f, s.flights[:j])
		}
	}
}

func (s *sky) landAll() {
	for i := range s.flights {
		s.world.Put(s.flights[i].cells(s.world.Generation()))
	}
	s.clear()
}

// dismiss forgets the flights that the same pattern's last run ended with, and
// returns those of that run's that are not yet lifted. Only landAll may follow.
func (s *sky) dismiss(escaped []flight) (later []flight) {
	s.flights = slices.DeleteFunc(s.flights, func(f flight) bool {
		same := len(escaped) > 0 && f.start == escaped[0].start && f.corner == escaped[0].corner && f.Cells.Equal(escaped[0].Cells)
		if same {
			escaped = escaped[1:]
		}
		return same
	})
	return escaped
}

// review clears each flight that needs it for a while longer, or lands it.
func (s *sky) review() {
	now := s.world.Generation()
	for s.due <= now || s.world.Disturbed() || s.grownAt != s.world.GrownAt() {
		disturbed, grown := s.world.Disturbed(), s.grownAt != s.world.GrownAt()
		if disturbed {
			s.world.Unwatch()
		}
		s.due, s.grownAt = never, s.world.GrownAt()
		for i := range s.flights {
			f := &s.flights[i]
			if f.meets <= now || (disturbed || f.until <= now || grown && f.until == never) && !s.renew(f) {
				s.land(i)
				break
			}
			s.due = min(s.due, f.until, f.meets)
		}
	}
}

// renew clears a flight of the ground.
func (s *sky) renew(f *flight) bool {
	now := s.world.Generation()
	here := f.reach(now)
	if f.gone(here, s.world.Bounds()) {
		f.until = never
		return true
	}
	for ; f.lease >= s.every; f.lease /= 2 {
		s.effort += 8
		until := s.lookBy(now + f.lease)
		// Where it is not calm, the flight would only be disturbed again.
		if track := here.Union(f.reach(until - 1)); s.world.Calm(track) && s.world.Extent(track).Empty() {
			s.world.Watch(track)
			f.until, f.lease = until, min(2*f.lease, longestLease)
			return true
		}
	}
	return false
}
