package object

import (
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// walls is a set of a grid's four walls.
type walls uint8

const (
	northWall walls = 1 << iota
	southWall
	westWall
	eastWall
)

// beyond returns the walls of b that c lies behind.
func beyond(b pattern.Box, c pattern.Cell) (w walls) {
	for i, behind := range []bool{c.Y < b.Min.Y, c.Y >= b.Max.Y, c.X < b.Min.X, c.X >= b.Max.X} {
		if behind {
			w |= 1 << i
		}
	}
	return w
}

// leans returns the walls that stop a birth in some phase of o.
func (o *Object) leans() (leans walls) {
	g := o.Universe.Grid
	if !g.Bounded() || g.Wrap {
		return 0
	}
	var stopped [16]bool
	for phase := range o.Phases() {
		for _, c := range Step(rule.Universe{Rule: o.Universe.Rule}, phase) {
			stopped[beyond(g.Box(), c)] = true
		}
	}
	for wall := northWall; wall <= eastWall; wall <<= 1 {
		if stopped[wall] {
			leans |= wall
		}
	}
	// Either of its two walls stops a birth behind a corner.
	sides := leans
	for corner, hit := range stopped {
		if hit && walls(corner)&sides == 0 {
			leans |= walls(corner)
		}
	}
	return leans
}

func (w walls) transform(t pattern.Transform) (image walls) {
	for i, outwards := range []pattern.Cell{{Y: -1}, {Y: 1}, {X: -1}, {X: 1}} {
		if w>>i&1 != 0 {
			image |= beyond(pattern.Cell{}.Box(), t.Apply(outwards))
		}
	}
	return image
}

// anchored reports whether an object that leans on w can lie in the top left
// corner, which is where a code puts it.
func (w walls) anchored() bool {
	return w&(northWall|southWall) != southWall && w&(westWall|eastWall) != eastWall
}

// prefix names the walls in a code.
func (w walls) prefix() (text string) {
	for i, letter := range "nswe" {
		if w>>i&1 != 0 {
			text += string(letter)
		}
	}
	if text != "" {
		text += "_"
	}
	return text
}
