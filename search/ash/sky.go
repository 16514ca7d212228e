package ash

import (
	"slices"

	"lifezoo/engine"
	"lifezoo/engine/pattern"
)

// The generations for which a flight is cleared at a time.
const (
	shortestLease = 16
	firstLease    = 64
	longestLease  = 256
)

// sky holds the ships that are lifted out of a world, so that their tiles can
// sleep. A flight goes on only while it is shown to be clear of every live
// cell and every other flight. Otherwise it lands, before anything can touch it.
type sky struct {
	world      *engine.World
	flights    []flight
	due        int // when some flight must next be cleared
	population int
	effort     int // spent on pairs of flights, in the unit of World.Effort
}

func (s *sky) clear() { s.flights, s.due, s.population, s.effort = s.flights[:0], never, 0, 0 }

// escaped reports whether every flight is clear for ever, unless the world is disturbed.
func (s *sky) escaped() bool { return s.due == never }

// lift takes a ship out of the world. If a flight is too near, that one lands instead.
func (s *sky) lift(found *ship, box pattern.Box) bool {
	now := s.world.Generation()
	f := flight{ship: found, start: now, corner: box.Min, until: now, lease: firstLease}
	var other int
	f.meets, other = s.firstMeeting(&f, s.flights)
	if f.meets == now {
		s.land(other)
		return false
	}
	s.world.Erase(box)
	s.flights, s.due = append(s.flights, f), now
	s.population += len(found.Cells)
	return true
}

func (s *sky) firstMeeting(f *flight, others []flight) (when, with int) {
	when = never
	for i := range others {
		if t := f.meeting(&others[i], s.world.Generation()); t < when {
			when, with = t, i
		}
	}
	s.effort += len(others) / 4
	return when, with
}

// land puts a flight back, and has the others cleared again.
func (s *sky) land(i int) {
	now := s.world.Generation()
	s.world.Put(s.flights[i].cells(now))
	s.population -= len(s.flights[i].Cells)
	s.flights = slices.Delete(s.flights, i, i+1)
	for j := range s.flights {
		f := &s.flights[j]
		if f.start == now {
			f.until = now // it has no watch to warn it
		}
		if j >= i && f.meets != never {
			f.meets, _ = s.firstMeeting(f, s.flights[:j])
		}
	}
	s.due = now
}

func (s *sky) landAll() {
	for i := range s.flights {
		s.world.Put(s.flights[i].cells(s.world.Generation()))
	}
	s.clear()
}

// review clears each flight that needs it for a while longer, or lands it.
func (s *sky) review() {
	now := s.world.Generation()
	for s.due <= now || s.world.Disturbed() {
		if s.world.Disturbed() {
			s.world.Unwatch()
			for i := range s.flights {
				s.flights[i].until = now
			}
		}
		s.due = never
		for i := range s.flights {
			f := &s.flights[i]
			if f.meets <= now || f.until <= now && !s.renew(f) {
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
	switch {
	case f.start == now:
		// Its tile must be stepped once more, to find that nothing else is stirring.
		f.until = now + engine.Round
		return s.world.Extent(f.track(now, engine.Round)).Empty()
	case f.gone(now, s.world.Bounds()):
		f.until = never
		return true
	}
	for ; f.lease >= shortestLease; f.lease /= 2 {
		if s.world.Watch(f.track(now, f.lease)) {
			f.until, f.lease = now+f.lease, min(2*f.lease, longestLease)
			return true
		}
	}
	return false
}
