package cli

import (
	"fmt"
	"slices"

	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/internal/picture"
	"lifezoo/search"
	"lifezoo/search/ash"
)

// A plot cannot show more lines, or more points along one, than these.
const maxPlotLines, maxPlotPoints = 400, 1000

// sweepTotals is all that a sweep keeps. Its size does not depend on --repeat.
type sweepTotals struct {
	census   census.Census
	seed     string
	repeated bool
	sampled  []int // the generations plotted

	grids     uint64
	densities []densityTotals
	// survivors are all of them, or with --repeat the first of each period.
	survivors []survivor
	byPeriod  map[int]int // the index in survivors

	fresh    []string // codes new to the catalogue
	recorded uint64
	skipped  uint64 // grids that it held already
}

// densityTotals is the grids of one density.
type densityTotals struct {
	Density        float64 `json:"density"`
	Grids          uint64  `json:"grids"`
	Survivors      uint64  `json:"survivors"`
	SurvivalRate   float64 `json:"survival_rate"`
	ObjectsPerGrid float64 `json:"objects_per_grid"`

	objects    uint64
	population []uint64 // summed over the grids, at each sampled generation; nil if not plotted
}

// survivor is a grid that did not die, reduced to its row of the table.
type survivor struct {
	index              uint64
	density            float64
	period, population int
	objects            []ash.Count
	drawing            string
	grids              uint64 // that it stands for
}

func newSweepTotals(job search.Job, o *sweepOptions) *sweepTotals {
	splits := job.Census.Splits
	t := &sweepTotals{
		census: job.Census, seed: job.Seed, repeated: o.repeat > 1 || o.byDensity,
		sampled: spread(o.generations, maxPlotPoints), densities: make([]densityTotals, splits+1), byPeriod: map[int]int{},
	}
	for i := range t.densities {
		t.densities[i].Density = job.Census.DensityOf(uint64(i))
	}
	for _, i := range spread(splits, maxPlotLines) {
		t.densities[i].population = make([]uint64, len(t.sampled))
	}
	return t
}

// spread returns 0 to last, or if that is too many, that many even steps.
func spread(last, steps int) []int {
	steps = min(last, steps)
	all := make([]int, steps+1)
	for i := range all {
		all[i] = i * last / max(1, steps)
	}
	return all
}

func (t *sweepTotals) add(trace *search.Trace) {
	t.grids++
	d := &t.densities[trace.Index%uint64(len(t.densities))]
	for i := range d.population {
		d.population[i] += uint64(trace.Population[t.sampled[i]])
	}
	for _, found := range trace.Objects {
		if found.Code != object.UnsettledCode {
			d.objects += uint64(found.Count)
		}
	}
	if d.Grids++; len(trace.Objects) > 0 {
		d.Survivors++
	}
	d.SurvivalRate, d.ObjectsPerGrid = float64(d.Survivors)/float64(d.Grids), float64(d.objects)/float64(d.Grids)
}

// keep notes a survivor for the table.
func (t *sweepTotals) keep(trace *search.Trace, draw func(*search.Trace) (population int, drawing string)) {
	if len(trace.Objects) == 0 {
		return
	}
	if i, ok := t.byPeriod[trace.Period]; ok && t.repeated {
		t.survivors[i].grids++
		return
	}
	t.byPeriod[trace.Period] = len(t.survivors)
	s := survivor{index: trace.Index, density: trace.Density, period: trace.Period, objects: slices.Clone(trace.Objects), grids: 1}
	s.population, s.drawing = draw(trace)
	t.survivors = append(t.survivors, s)
}

// reached returns the densities that have a grid, which is all of them unless the sweep was interrupted.
func (t *sweepTotals) reached() []densityTotals {
	return t.densities[:min(t.grids, uint64(len(t.densities)))]
}

func (t *sweepTotals) title() string {
	g, edges := t.census.Grid, "with dead walls"
	if g.Wrap {
		edges = "on a torus"
	}
	return fmt.Sprintf("%s of %dx%d %s in %s", counted(t.grids, "grid"), g.Width, g.Height, edges, t.census.Rule)
}

// plots returns the traces and, with --repeat, survival and objects by density.
func (t *sweepTotals) plots() []picture.Plot {
	traces := picture.Plot{Title: t.title(), X: "Generation", Y: "Share of cells alive", Scale: "Starting density"}
	cells := float64(t.census.Grid.Width * t.census.Grid.Height)
	var survival, objects []picture.Point
	for _, d := range t.reached() {
		survival = append(survival, picture.Point{X: d.Density, Y: d.SurvivalRate})
		objects = append(objects, picture.Point{X: d.Density, Y: d.ObjectsPerGrid})
		line := picture.Series{Shade: d.Density}
		for i, sum := range d.population {
			line.Points = append(line.Points, picture.Point{X: float64(t.sampled[i]), Y: float64(sum) / float64(d.Grids) / cells})
		}
		if d.population != nil {
			traces.Series = append(traces.Series, line)
		}
	}
	if !t.repeated {
		return []picture.Plot{traces}
	}
	traces.Y = "Mean share of cells alive"
	return []picture.Plot{
		traces,
		{Title: "Survival rate", X: traces.Scale, Y: "Share of grids that survive", Series: []picture.Series{{Points: survival}}},
		{Title: "Objects left", X: traces.Scale, Y: "Objects per grid", Series: []picture.Series{{Points: objects}}},
	}
}
