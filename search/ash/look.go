package ash

import (
	"math/bits"

	"lifezoo/engine"
	"lifezoo/engine/pattern"
)

const (
	lookEvery    = 32
	firstFarLook = 256
	// Lifting stops when the world has not grown for this long. Nothing is
	// escaping then, and a ship that goes round an oscillator must stay on the
	// ground for the cycle to be seen.
	restAfter = 4096
)

// looks is the timetable of looking for ships. It follows the generation and
// the cells alone, so a soup always reaches a limit at the same point.
type looks struct {
	next, far int
	bounds    pattern.Box
	grown     int  // when bounds last changed
	widest    int  // a size of cluster that every far look tries
	grounded  bool // never lift
	stirs     []engine.Stir
	found     []sighting
}

func (l *looks) reset() { l.next, l.far, l.grown = lookEvery, firstFarLook, 0 }

// sighting is a ship that is still on the ground.
type sighting struct {
	ship *ship
	box  pattern.Box
}

// reach says what a look takes for a ship.
type reach struct {
	stir        int // the largest stir in a tile that is worth a look
	moat        int // dead cells around a cluster
	side        int // the largest cluster
	generations int // to come back in
}

// A near look is cheap and finds small ships as soon as they are clear.
var near = reach{stir: pattern.BoardSide + 2, moat: margin + 1, side: pattern.BoardSide, generations: smallShipWithin}

// farReach finds larger and slower ships, and wider convoys, as time goes on.
func (l *looks) farReach(now int) reach {
	age := 1 << (bits.Len(uint(now)) - 1)
	return reach{stir: 64, moat: 12 + age/512, side: max(l.widest, 16+min(age/32, 512)), generations: 64 + age/8}
}

// look lifts the ships that are the only things stirring in their tiles.
func (s *Settler) look() {
	l, now := &s.looks, s.world.Generation()
	l.next = (now/lookEvery + 1) * lookEvery
	if bounds := s.world.Bounds(); bounds != l.bounds || now == lookEvery {
		l.bounds, l.grown = bounds, now
	}
	if l.grounded || s.universe.Grid.Bounded() || now-l.grown > restAfter {
		return
	}
	if now < l.far {
		s.liftShips(near)
		return
	}
	l.far = now + max(firstFarLook, now/8)
	s.liftShips(near)
	// A ship that is refused brings down the one in its way; then the two are one cluster.
	if far := l.farReach(now); !s.liftShips(far) {
		s.liftShips(far)
	}
}

// liftShips reports whether the sky took every ship that was found.
func (s *Settler) liftShips(r reach) bool {
	l, taken := &s.looks, true
	l.stirs = s.world.Stirs(l.stirs[:0], r.stir)
	var refused pattern.Box // the last cluster that was no ship
	for stirs := l.stirs; len(stirs) > 0; {
		l.found = l.found[:0]
		alone := true
		for tile := stirs[0].Tile; len(stirs) > 0 && stirs[0].Tile == tile; stirs = stirs[1:] {
			if alone = alone && !refused.Contains(stirs[0].Box); alone {
				refused, alone = s.sight(stirs[0].Box, r, refused)
			}
		}
		for i := 0; alone && i < len(l.found); i++ {
			taken = s.sky.lift(l.found[i].ship, l.found[i].box) && taken
		}
	}
	return taken
}

// sight notes the ship at a stir. If something else is there it returns that cluster's box.
func (s *Settler) sight(stir pattern.Box, r reach, refused pattern.Box) (_ pattern.Box, ok bool) {
	searched := stir.Grow(r.moat)
	box := s.world.Extent(searched)
	for !box.Empty() && max(box.Width(), box.Height()) <= r.side && !searched.Contains(box.Grow(r.moat)) {
		searched = searched.Union(box.Grow(r.moat))
		box = s.world.Extent(searched)
	}
	if box.Empty() { // lifted from the next tile, or dead
		return refused, true
	}
	for _, seen := range s.looks.found {
		if !seen.box.Intersect(box).Empty() {
			return refused, seen.box == box
		}
	}
	if max(box.Width(), box.Height()) > r.side {
		return box, false
	}
	found := s.shipAt(box, r.generations)
	if found == nil {
		return box, false
	}
	s.looks.found = append(s.looks.found, sighting{found, box})
	return refused, true
}
