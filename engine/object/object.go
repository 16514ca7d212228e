// Package object names and describes periodic patterns: their period, their
// canonical code, their statistics, and the separate objects they hold.
package object

import (
	"iter"
	"math"

	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// Object is a pattern that repeats.
type Object struct {
	Code     string
	Universe rule.Universe // bounded only if the object needs its walls or its wrap
	Cells    pattern.Pattern
	Period   int
	Shift    pattern.Cell // how far a spaceship moves in a period
}

// Find returns p as one object, or nil if p is empty, wider than MaxSpan or
// does not repeat within the given number of generations.
func Find(u rule.Universe, p pattern.Pattern, generations int) *Object {
	if box := p.Box(); box.Empty() || max(box.Width(), box.Height()) >= MaxSpan {
		return nil
	}
	if u.Grid.Wrap {
		if o := unwrap(u, p, generations); o != nil {
			return o
		}
	}
	o := Cycle(u, p, generations)
	if o == nil {
		return nil
	}
	if !u.Grid.Wrap && o.leans() == 0 {
		o.Universe.Grid = rule.Grid{}
	}
	o.Code = o.canonical()
	return o
}

// Cycle is Find without the code, which is the slow part. It stays in u.
func Cycle(u rule.Universe, p pattern.Pattern, generations int) *Object {
	return cycle(u, p, generations, math.MaxInt)
}

// cycle steps at most budget cells.
func cycle(u rule.Universe, p pattern.Pattern, generations, budget int) *Object {
	period := 0
	for phase := range evolution(u, p) {
		if shift, same := p.ShiftTo(phase); period > 0 && same && len(p) > 0 && (shift == pattern.Cell{} || !u.Grid.Bounded()) {
			return &Object{Universe: u, Cells: p, Period: period, Shift: shift}
		}
		budget -= len(phase) + 16 // a step has a cost of its own
		if period++; period > generations || len(phase) == 0 || budget < 0 {
			break
		}
	}
	return nil
}

// Kind tells a still life, an oscillator and a spaceship apart.
func (o *Object) Kind() Kind {
	switch {
	case o.Shift != pattern.Cell{}:
		return Spaceship
	case o.Period > 1:
		return Oscillator
	}
	return Still
}

// Phases yields the Period generations from Cells on, each where it falls.
func (o *Object) Phases() iter.Seq[pattern.Pattern] {
	return func(yield func(pattern.Pattern) bool) {
		t := 0
		for phase := range evolution(o.Universe, o.Cells) {
			if t++; !yield(phase) || t == o.Period {
				return
			}
		}
	}
}

// Box returns the box around all of Phases.
func (o *Object) Box() (box pattern.Box) {
	for phase := range o.Phases() {
		box = box.Union(phase.Box())
	}
	return box
}

// Stator returns the cells that are always alive. A spaceship has none.
func (o *Object) Stator() pattern.Pattern {
	if o.Kind() == Spaceship {
		return nil
	}
	stator := o.Cells
	for phase := range o.Phases() {
		stator = stator.Intersect(phase)
	}
	return stator
}
