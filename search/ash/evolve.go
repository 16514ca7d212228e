package ash

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"lifezoo/engine"
	"lifezoo/engine/census"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// maxEvolved is the greatest population that Evolve returns.
const maxEvolved = 50_000_000

// ErrTooLarge says that a pattern covers, or has grown to cover, too much of the plane.
var ErrTooLarge = fmt.Errorf("the pattern is too large: the limits are %d million cells, and %d squares of 64x64", maxEvolved/1_000_000, maxTiles)

// In a short run, an engineered pattern's ships would mostly be lifted only to land again.
const liftFrom, engineeredFrom = 1 << 16, 200 // generations; cells

// Evolve returns p after the given number of generations. Once it has settled,
// any number more cost nothing.
func Evolve(ctx context.Context, k engine.Kernel, u rule.Universe, p pattern.Pattern, generations int) (pattern.Pattern, error) {
	if generations == 0 {
		return p, nil
	}
	w, err := EvolveWorld(ctx, k, u, p, generations)
	if err != nil {
		return nil, err
	}
	return w.Cells(), nil
}

// EvolveWorld is Evolve for a result that is to be read a row at a time.
func EvolveWorld(ctx context.Context, k engine.Kernel, u rule.Universe, p pattern.Pattern, generations int) (*engine.World, error) {
	if generations < 0 || generations > 1<<60 {
		return nil, errors.New("the number of generations must be from 0 to 2^60")
	}
	s := NewSettler(k, u, census.Limits{Generations: never, Population: never})
	s.looks.grounded = generations < liftFrom && len(p) > engineeredFrom
	if err := s.load(p); err != nil {
		return nil, err
	}
	rest := generations % engine.Round
	if err := s.runTo(ctx, generations-rest); err != nil {
		return nil, err
	}
	s.sky.landAll()
	s.world.Run(rest)
	if s.world.Population() > maxEvolved {
		return nil, ErrTooLarge
	}
	return s.world, nil
}

// load is World.Load with a limit on memory.
func (s *Settler) load(p pattern.Pattern) error {
	if g := s.universe.Grid; g.Bounded() && len(p) > 0 && !g.Box().Contains(p.Box()) {
		return fmt.Errorf("the pattern does not fit its grid of %dx%d", g.Width, g.Height)
	}
	s.world.Clear(p.Box().Centre())
	for some := range slices.Chunk(p, 1<<14) {
		if s.world.Put(some); s.world.Tiles() > maxTiles {
			return ErrTooLarge
		}
	}
	return nil
}

// runTo takes a world that has just been loaded to a generation that ends a round.
func (s *Settler) runTo(ctx context.Context, generation int) error {
	s.begin()
	end, err := s.run(ctx, generation)
	if end == outOfRoom {
		return ErrTooLarge
	} else if err != nil {
		return err
	}
	s.world.Run(generation - s.world.Generation())
	return nil
}
