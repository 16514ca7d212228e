package ash

import (
	"math"

	"lifezoo/engine"
	"lifezoo/engine/pattern"
)

// margin is the ring of dead cells that a flight needs at the start of a
// round. Within the round a cell can advance three, which leaves the two dead
// cells that keep it and the ship from sharing a neighbour.
const margin = engine.Round + 1

// flight is a ship that has been lifted out of the world.
type flight struct {
	*ship
	start  int          // the generation at which it was ship.Cells
	corner pattern.Cell // and where
	until  int          // it is known to be clear of the ground before this generation
	meets  int          // and of the flights lifted before it
	lease  int          // how far ahead to try to clear it next
}

// lap returns the whole periods and the generations over from start to t.
func (f *flight) lap(t int) (periods, phase int) {
	phase = ((t-f.start)%f.Period + f.Period) % f.Period
	return (t - f.start - phase) / f.Period, phase
}

// cells returns the ship at a generation.
func (f *flight) cells(t int) pattern.Pattern {
	periods, phase := f.lap(t)
	return stepped(f.Universe, f.Cells, phase).Shift(f.corner.Add(f.Shift.Times(periods)))
}

// reach returns a box around the ship, and its margin, at a generation.
func (f *flight) reach(t int) pattern.Box {
	return f.hull.Shift(f.corner.Add(f.Shift.Times((t - f.start) / f.Period))).Grow(margin)
}

// gone reports whether the ship, whose reach is box, is outside bounds and will never come back.
func (f *flight) gone(box, bounds pattern.Box) bool {
	return f.Shift.X >= 0 && box.Min.X >= bounds.Max.X || f.Shift.X <= 0 && box.Max.X <= bounds.Min.X ||
		f.Shift.Y >= 0 && box.Min.Y >= bounds.Max.Y || f.Shift.Y <= 0 && box.Max.Y <= bounds.Min.Y
}

// meeting returns the start of the first round, from now on, in which f and g
// could share a neighbour, or never.
func (f *flight) meeting(g *flight, now int) int {
	// A hull jumps once a period. Stretched back by one jump it glides, so each
	// gap between two hulls is linear in time. They are near while all four are under 2.
	a, b := f.hull.Union(f.hull.Shift(f.Shift.Times(-1))), g.hull.Union(g.hull.Shift(g.Shift.Times(-1)))
	a = a.Shift(f.corner.Sub(g.corner))
	fAge, gAge := float64(now-f.start), float64(now-g.start)
	x, y := f.vx*fAge-g.vx*gAge, f.vy*fAge-g.vy*gAge
	enter, leave := 0.0, math.Inf(1)
	for _, gap := range [...]struct{ now, rate float64 }{
		{float64(a.Min.X-b.Max.X) + x, f.vx - g.vx}, {float64(b.Min.X-a.Max.X) - x, g.vx - f.vx},
		{float64(a.Min.Y-b.Max.Y) + y, f.vy - g.vy}, {float64(b.Min.Y-a.Max.Y) - y, g.vy - f.vy},
	} {
		const tooNear = 2.001 // errs towards a meeting, by far more than rounding can
		switch over := gap.now - tooNear; {
		case over >= 0 && gap.rate >= 0:
			return never
		case gap.rate > 0:
			leave = min(leave, -over/gap.rate)
		case gap.rate < 0:
			enter = max(enter, -over/gap.rate)
		}
	}
	if enter > leave {
		return never
	}
	return now + int(min(enter, 1<<60))/engine.Round*engine.Round
}
