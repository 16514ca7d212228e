package ash

import (
	"encoding/binary"
	"slices"

	"lifezoo/engine"
	"lifezoo/engine/object"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
	"lifezoo/search/internal/memo"
)

// ship is a cluster that moves as one: a spaceship, or several in convoy.
type ship struct {
	*object.Object             // in the phase and orientation it was found in, its box at the origin
	hull           pattern.Box // around one period's phases
	populations    []int
	vx, vy         float64
	objects        []ID
}

func (s *ship) keepsPace(with *ship) bool { return s.vx == with.vx && s.vy == with.vy }

// smallShip returns the ship that a board holds, or nil.
func (s *Settler) smallShip(board pattern.Board) *ship {
	key := memo.Key{A: board}
	found, known := s.smallShips.Get(key)
	if !known {
		const generations = 24 // a far look finds any that is slower
		found = s.tryShip(pattern.FromBoard(board), generations)
		s.smallShips.Put(key, found)
	}
	return found
}

// largeShip returns the ship that cells make up, or nil if they do not come
// back displaced within the given number of generations.
func (s *Settler) largeShip(cells pattern.Pattern, generations int) *ship {
	if found := s.convoy(cells); found != nil {
		return found
	}
	key := shapeKey(cells, generations)
	found, known := s.largeShips[key]
	if !known {
		found = s.tryShip(cells, generations)
		s.makeRoom(len(key) + 2*entryBytes + 16*len(cells))
		s.largeShips[key] = found
	}
	return found
}

// convoy returns the ship that cells make up, if they are small ships that keep
// pace too far apart to share a neighbour. Such a cluster is seldom seen twice.
func (s *Settler) convoy(cells pattern.Pattern) *ship {
	const most = 8
	pieces := cells.Near(2).Split(cells)
	if len(pieces) < 2 || len(pieces) > most {
		return nil
	}
	var all *ship
	var hulls []pattern.Box
	for _, piece := range pieces {
		board, fits := piece.AtOrigin().Board()
		if !fits {
			return nil
		}
		one := s.smallShip(board)
		if one == nil {
			return nil
		}
		if all == nil {
			o := object.Object{Universe: one.Universe, Cells: cells, Period: one.Period, Shift: one.Shift}
			all = &ship{Object: &o, populations: make([]int, one.Period), vx: one.vx, vy: one.vy}
		}
		hull := one.hull.Shift(piece.Box().Min)
		near := func(other pattern.Box) bool { return !other.Grow(2).Intersect(hull).Empty() }
		if one.Period != all.Period || one.Shift != all.Shift || slices.ContainsFunc(hulls, near) {
			return nil
		}
		hulls, all.hull, all.objects = append(hulls, hull), all.hull.Union(hull), append(all.objects, one.objects...)
		for t, n := range one.populations {
			all.populations[t] += n
		}
	}
	return all
}

func (s *Settler) tryShip(cells pattern.Pattern, generations int) *ship {
	period, shift := s.repeats(s.probe, cells, generations)
	s.looks.effort += 2 * s.probe.Effort()
	if period == 0 || shift == (pattern.Cell{}) {
		return nil
	}
	o := object.Cycle(s.plane(), cells, period)
	found := &ship{Object: o, objects: s.idsOf(object.Part(s.plane(), cells, o.Period))}
	found.vx, found.vy = float64(o.Shift.X)/float64(o.Period), float64(o.Shift.Y)/float64(o.Period)
	for phase := range o.Phases() {
		found.hull, found.populations = found.hull.Union(phase.Box()), append(found.populations, len(phase))
	}
	return found
}

// repeats runs cells alone, and returns the first whole number of rounds after
// which they come back and how far they have moved, or 0.
func (s *Settler) repeats(w *engine.World, cells pattern.Pattern, generations int) (period int, shift pattern.Cell) {
	w.Load(cells)
	for w.Generation() < generations && w.Effort() < s.effort/8 {
		w.Run(engine.Round)
		population := w.Population()
		if population == len(cells) {
			if shift, same := cells.ShiftTo(w.Cells()); same {
				return w.Generation(), shift
			}
		}
		// It has come to rest as something else, or is exploding.
		if rest, _ := w.Period(); rest > 0 || population > 16*len(cells)+1000 {
			break
		}
	}
	return 0, shift
}

// shapeKey packs cells and a number for use as the key of a map.
func shapeKey(cells pattern.Pattern, n int) string {
	key := binary.AppendVarint(make([]byte, 0, 8+2*len(cells)), int64(n))
	for _, c := range cells {
		key = binary.AppendVarint(binary.AppendVarint(key, int64(c.X)), int64(c.Y))
	}
	return string(key)
}

// stepped returns p some generations on, cell by cell.
func stepped(u rule.Universe, p pattern.Pattern, generations int) pattern.Pattern {
	for range generations {
		p = object.Step(u, p)
	}
	return p
}
