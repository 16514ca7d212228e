package ash

import (
	"context"
	"slices"

	"lifezoo/engine"
	"lifezoo/engine/object"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
	"lifezoo/search/internal/memo"
)

// countGround adds the objects of a world that repeats after period generations.
func (s *Settler) countGround(period int) {
	s.world.Trace(period)
	if s.countIslands(period) {
		return
	}
	s.objects = s.objects[:0]
	clusters, _ := s.clusters(s.world, s.world.Cells())
	for _, c := range clusters {
		s.countCluster(c, period)
	}
}

// countIslands is the quick way, for ash in which every island of the trail is
// small and stands alone.
func (s *Settler) countIslands(period int) (ok bool) {
	if s.islands, ok = s.world.Islands(s.islands[:0]); !ok {
		return false
	}
	for _, island := range s.islands {
		key := memo.Key{A: island.Trail, B: island.Cells}
		ids, known := s.smallObjects.Get(key)
		if !known {
			ids = s.partIsland(island, period)
			s.smallObjects.Put(key, ids)
		}
		if ids == nil {
			return false
		}
		for _, id := range ids { //nolint:staticcheck // there is nearly always one, and a call to copy it is slower
			s.objects = append(s.objects, id)
		}
	}
	return true
}

// partIsland returns an island's objects, or nil if it needs a neighbour or a
// wall. Nothing outside touches the cells of its trail, so if alone it stays
// on that trail, it does alone just what it does in the ash.
func (s *Settler) partIsland(island engine.Island, period int) []ID {
	cells, trail := pattern.FromBoard(island.Cells), pattern.FromBoard(island.Trail)
	for phase := object.Step(s.plane(), cells); !phase.Equal(cells); phase = object.Step(s.plane(), phase) {
		if len(phase.Intersect(trail)) < len(phase) {
			return nil
		}
	}
	return s.idsOf(object.Part(s.plane(), cells, period))
}

// cluster is cells whose trail shares no neighbour with the rest of the trail.
type cluster struct {
	universe rule.Universe // the plane, unless the trail reaches the edge of the grid
	cells    pattern.Pattern
}

// clusters shares out cells among the parts of the trail just traced, and
// reports whether they all lie on it.
func (s *Settler) clusters(w *engine.World, cells pattern.Pattern) (all []cluster, ok bool) {
	trail, g := w.Trail(), s.universe.Grid
	groups := trail.Near(2)
	if g.Wrap {
		joinOverSeams(g, trail, groups)
	}
	place := make([]int32, len(trail))
	for i, c := range trail {
		first := groups.Find(int32(i))
		if first == int32(i) {
			place[i], all = int32(len(all)), append(all, cluster{universe: s.plane()})
		}
		in := &all[place[first]]
		if g.Bounded() && !g.Box().Grow(-1).Has(c) {
			in.universe = s.universe
		}
		if len(cells) > 0 && cells[0] == c {
			in.cells, cells = append(in.cells, c), cells[1:]
		}
	}
	return all, len(cells) == 0
}

func joinOverSeams(g rule.Grid, trail pattern.Pattern, groups pattern.Groups) {
	rim := g.Rim(trail, 2)
	index := func(i int32) int32 {
		at, _ := slices.BinarySearchFunc(trail, g.Fold(rim[i]), pattern.Compare)
		return int32(at)
	}
	near := rim.Near(2)
	for i := range int32(len(rim)) {
		groups.Join(index(i), index(near.Find(i)))
	}
}

func (s *Settler) countCluster(c cluster, period int) {
	cells, placed := c.cells, 1
	if !c.universe.Grid.Bounded() {
		cells, placed = cells.AtOrigin(), 0
	}
	key := shapeKey(cells, placed)
	ids, known := s.largeObjects[key]
	if !known {
		ids = s.idsOf(object.Part(c.universe, cells, period))
		s.makeRoom(len(key))
		s.largeObjects[key] = ids
	}
	s.objects = append(s.objects, ids...)
}

// loop is a cluster that repeats by itself.
type loop struct {
	cluster
	start, period int // cells are those of generation start
}

// groundLoops returns what is on the ground of a world that has settled.
func (s *Settler) groundLoops() []loop {
	if s.loops != nil {
		return s.loops
	}
	period, _ := s.world.Period()
	return []loop{{cluster{s.universe, s.world.Cells()}, s.world.Generation(), period}}
}

// countLoops is the last resort for a world of oscillators whose periods have
// no common multiple within the limit. It shows that each repeats by itself.
func (s *Settler) countLoops(ctx context.Context) bool {
	span := min(s.world.Generation()/8, 1<<15) / engine.Round * engine.Round
	if span == 0 || !s.sky.escaped() {
		return false
	}
	start, cells, bounds := s.world.Generation(), s.world.Cells(), s.world.Bounds()
	s.world.Trace(engine.Round)
	for traced := engine.Round; traced < span; traced += engine.Round {
		if ctx.Err() != nil {
			return false
		}
		s.world.TraceOn(engine.Round)
	}
	clusters, ok := s.clusters(s.world, cells)
	if !ok || s.world.Bounds() != bounds && len(s.sky.flights) > 0 || len(clusters) < 2 {
		return false
	}
	var loops []loop
	for _, c := range clusters {
		period, shift := s.repeats(s.probeFor(c.universe), c.cells, span)
		if period == 0 || shift != (pattern.Cell{}) || ctx.Err() != nil {
			return false
		}
		loops = append(loops, loop{c, start, period})
	}
	s.loops = loops
	for _, l := range loops {
		s.countCluster(l.cluster, l.period)
	}
	return true
}

// probeFor returns a spare world in the plane or the grid.
func (s *Settler) probeFor(u rule.Universe) *engine.World {
	if !u.Grid.Bounded() {
		return s.probe
	}
	if s.gridProbe == nil {
		s.gridProbe = engine.New(s.kernel, u)
	}
	return s.gridProbe
}
