// Package ash runs a pattern to its end and says exactly what it leaves.
//
// A pattern has settled when every cell on the ground repeats and every ship
// is shown to escape. docs/how-it-works.md explains why that is exact.
package ash

import (
	"context"
	"math"

	"lifezoo/engine"
	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

const never = math.MaxInt

// maxTiles bounds a world's memory, at about 450 MB.
const maxTiles = 1 << 18

// Settler settles one pattern after another in one universe, and gets faster
// as it learns the common objects. What it has learnt never changes a result.
// It is for one goroutine.
type Settler struct {
	kernel   engine.Kernel
	universe rule.Universe
	limits   census.Limits
	effort   int // in windows stepped; only Identify sets a limit

	world     *engine.World
	probe     *engine.World // the plane, for trying a cluster alone
	gridProbe *engine.World
	sky       sky
	looks     looks
	loops     []loop // what is on the ground, if it repeats only in parts

	knowledge
	islands []engine.Island
	objects []ID
}

// NewSettler returns a settler that gives up at the given limits.
func NewSettler(k engine.Kernel, u rule.Universe, limits census.Limits) *Settler {
	s := &Settler{kernel: k, universe: u, limits: limits, effort: never, world: engine.New(k, u), knowledge: newKnowledge()}
	s.probe = engine.New(k, s.plane())
	s.sky.world = s.world
	return s
}

func (s *Settler) plane() rule.Universe { return rule.Universe{Rule: s.universe.Rule} }

// Ash is what a pattern leaves.
type Ash struct {
	// Objects has an entry for each object, and is valid until the next call.
	// A pattern that did not settle leaves its growth objects, or one "unsettled".
	Objects []ID
	Settled bool
	By      int // a generation no earlier than the pattern's lifespan
}

// Settle runs a soup to its end. It fails only if ctx ends.
func (s *Settler) Settle(ctx context.Context, soup *pattern.Bitmap) (Ash, error) {
	s.world.LoadBitmap(soup)
	s.begin()
	return s.settle(ctx)
}

func (s *Settler) settle(ctx context.Context) (Ash, error) {
	s.objects, s.loops = s.objects[:0], nil
	// A puffer whose debris never sleeps costs more with every generation, so
	// it must be known early. Life's switch engines are cheap to follow to the limit.
	pause := never
	if s.universe.Rule != rule.Life {
		pause = firstGrowthTest
	}
	end, err := s.run(ctx, pause)
	for ; end == paused; end, err = s.run(ctx, pause) {
		if pause *= 2; s.countGrowth(ctx) {
			return Ash{Objects: s.objects}, nil
		}
	}
	if err != nil {
		return Ash{}, err
	}
	period, by := s.world.Period()
	switch {
	case end == settled:
		s.countGround(period)
	case s.countGrowth(ctx):
		return Ash{Objects: s.objects}, nil
	case end == outOfTime && s.countLoops(ctx):
		by = s.loops[0].start
	default:
		return Ash{Objects: append(s.objects[:0], s.id(object.UnsettledCode))}, ctx.Err()
	}
	for i := range s.sky.flights {
		s.objects = append(s.objects, s.sky.flights[i].objects...)
	}
	return Ash{s.objects, true, by}, nil
}

// End returns the cells on the ground after Settle, and their least period:
// 0 if there are none or they were not seen to repeat.
func (s *Settler) End() (pattern.Pattern, int) {
	cells := s.world.Cells()
	period, _ := s.world.Period()
	if o := object.Cycle(s.universe, cells, period); o != nil {
		return cells, o.Period
	}
	return cells, 0
}

type ending int

const (
	settled ending = iota
	paused
	outOfTime
	outOfRoom
)

// begin follows the loading of a pattern.
func (s *Settler) begin() {
	s.sky.clear()
	s.looks.reset()
}

// run advances the world until it settles, reaches a limit, or pauses at
// generation last. It lifts out the ships that it finds on the way.
func (s *Settler) run(ctx context.Context, last int) (ending, error) {
	w := s.world
	for {
		now := w.Generation()
		if now >= s.looks.next {
			if err := ctx.Err(); err != nil {
				return 0, err
			}
			if s.crowded() {
				return outOfRoom, nil
			}
			s.look()
		}
		s.sky.review()
		if period, _ := w.Period(); period > 0 && s.sky.escaped() {
			return settled, nil
		}
		// While the ground sleeps, time costs nothing: flights may take as long as they need.
		until := min(last, s.sky.due)
		if !w.Asleep() {
			until = min(until, s.looks.next, s.limits.Generations)
		}
		if now >= last {
			return paused, nil
		}
		if now >= until || s.exhausted() {
			return outOfTime, nil
		}
		w.Advance((until + engine.Round - 1) / engine.Round * engine.Round)
	}
}

// exhausted reports whether the effort allowed for a pattern is spent.
func (s *Settler) exhausted() bool { return s.world.Effort()+s.sky.effort+s.looks.effort > s.effort }

// mayHold reports whether a world on the plane has spread enough for its ash to be over so many cells.
func (s *Settler) mayHold(cells int) bool {
	const cellsInTile = 100
	return !s.universe.Grid.Bounded() && s.world.Tiles()*cellsInTile+s.sky.population > cells
}

// crowded reports whether the world is over its limit on population or memory.
func (s *Settler) crowded() bool {
	if !s.mayHold(s.limits.Population) {
		return false
	}
	tiles := s.world.Tiles()
	// Counting visits every tile, and must not outweigh the stepping.
	if s.world.Effort()-s.looks.counted < tiles/64 {
		return false
	}
	s.looks.counted = s.world.Effort()
	return tiles > maxTiles || s.world.Population()+s.sky.population > s.limits.Population
}
