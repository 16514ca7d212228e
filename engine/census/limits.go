package census

import (
	"cmp"
	"fmt"

	"lifezoo/engine/rule"
)

// Limits say when a pattern that has not settled is given up. They count
// generations and cells, never seconds, so every machine gives up on the same soups.
type Limits struct {
	Generations int
	Population  int // not applied on a bounded grid
}

// The greatest limits that may be asked for.
const (
	MaxGenerations = 1_000_000_000
	MaxPopulation  = 1_000_000_000
)

func (l Limits) check() error {
	switch {
	case l.Generations < 0 || l.Generations > MaxGenerations:
		return fmt.Errorf("the limit on generations must be from 1 to %d", MaxGenerations)
	case l.Population < 0 || l.Population > MaxPopulation:
		return fmt.Errorf("the limit on population must be from 1 to %d", MaxPopulation)
	}
	return nil
}

// Or returns l with its zero fields taken from defaults.
func (l Limits) Or(defaults Limits) Limits {
	return Limits{cmp.Or(l.Generations, defaults.Generations), cmp.Or(l.Population, defaults.Population)}
}

// SoupLimits returns the limits in force for c's soups.
func (c Census) SoupLimits() Limits { return c.Limits.Or(c.defaultLimits()) }

// defaultLimits are part of what a census means: changing them would change
// what stored soup names leave.
func (c Census) defaultLimits() Limits {
	l := Limits{Generations: 1<<18 + LapAllowance(c.Grid), Population: 1000 + 16*c.Width*c.Height}
	if c.Rule == rule.Life {
		// Its soups run longest, and it has no replicators to make the extra room costly.
		l.Population += 7000
	}
	l.Population *= c.Symmetry.Order()
	l.Generations, l.Population = min(l.Generations, MaxGenerations), min(l.Population, MaxPopulation)
	return l
}

// LapAllowance is the extra generations that a torus is given: four laps of a
// glider, which needs 4·lcm(width, height) to come round.
func LapAllowance(g rule.Grid) int {
	if !g.Wrap {
		return 0
	}
	return 16 * LCM(g.Width, g.Height)
}

// LCM returns the least common multiple of two positive numbers.
func LCM(a, b int) int {
	gcd := a
	for rest := b; rest != 0; {
		gcd, rest = rest, gcd%rest
	}
	return a / gcd * b
}
