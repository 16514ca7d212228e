package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lifezoo/catalog/names"
	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
	"lifezoo/internal/picture"
	"lifezoo/internal/safetext"
	"lifezoo/search"
	"lifezoo/search/ash"
)

// sweepReport prints a sweep: add takes each grid as it comes. A failed write
// is remembered by stdout, so neither checks for one.
type sweepReport struct {
	add    func(*search.Trace)
	finish func() error
}

func (e *env) sweepReport(o *sweepOptions, t *sweepTotals) sweepReport {
	switch {
	case o.format == formatTable:
		draw := func(trace *search.Trace) (int, string) { return e.drawSurvivor(t.census.Universe, trace) }
		return sweepReport{func(trace *search.Trace) { t.keep(trace, draw) }, func() error { return e.printSweep(t) }}
	case o.format == formatJSON:
		return e.sweepJSON(t, !o.byDensity)
	case o.byDensity:
		return sweepReport{func(*search.Trace) {}, func() error {
			rows := newCSV(e.stdout, "density", "grids", "survivors", "survival_rate", "objects_per_grid")
			for _, d := range t.reached() {
				_ = rows.add(d.Density, d.Grids, d.Survivors, d.SurvivalRate, d.ObjectsPerGrid)
			}
			return rows.close()
		}}
	}
	rows := newCSV(e.stdout, "soup", "density", "generation", "population", "share")
	cells := float64(t.census.Grid.Width * t.census.Grid.Height)
	return sweepReport{func(trace *search.Trace) {
		soup, density := census.SoupName(t.seed, trace.Index), strconv.FormatFloat(trace.Density, 'f', -1, 64)
		for generation, population := range trace.Population {
			_ = rows.add(soup, density, generation, population, float64(population)/cells)
		}
	}, rows.close}
}

type traceRecord struct {
	Soup       string      `json:"soup"`
	Density    float64     `json:"density"`
	Start      []string    `json:"start"`
	Population []int       `json:"population"`
	Period     int         `json:"period"`
	Objects    []fateCount `json:"objects"`
}

// sweepJSON streams the grids, one a line.
func (e *env) sweepJSON(t *sweepTotals, withGrids bool) sweepReport {
	out := bufio.NewWriterSize(e.stdout, 1<<15)
	compact := func(value any) []byte {
		text, _ := marshal(value, "") // strings and finite numbers cannot fail
		return bytes.TrimSpace(text)
	}
	fmt.Fprintf(out, "{\"seed\": %s, \"census\": %s, \"grids\": ", compact(t.seed), compact(t.census.String()))
	grids := newJSONArray(out)
	return sweepReport{func(trace *search.Trace) {
		if withGrids {
			_ = grids.add(traceRecord{
				census.SoupName(t.seed, trace.Index), trace.Density, trace.Start.Rows(t.census.Grid.Box()),
				trace.Population, trace.Period, mapped(trace.Objects, func(c ash.Count) fateCount { return fateCount(c) }),
			})
		}
	}, func() error {
		_ = grids.close()
		fmt.Fprintf(out, ", \"new\": %s, \"densities\": ", compact(orEmpty(t.fresh)))
		densities := newJSONArray(out)
		for _, d := range t.reached() {
			_ = densities.add(d)
		}
		_ = densities.close()
		fmt.Fprintln(out, "}")
		return out.Flush()
	}}
}

// finalGrid returns the grid where its trace ends, or if it is not in its cycle by then, later.
func (e *env) finalGrid(u rule.Universe, trace *search.Trace) pattern.Pattern {
	if trace.Period <= 1 {
		return trace.End
	}
	last, err1 := ash.Evolve(e.ctx, e.kernel, u, trace.Start, len(trace.Population)-1)
	again, err2 := ash.Evolve(e.ctx, e.kernel, u, last, trace.Period)
	if err1 != nil || err2 != nil || !last.Equal(again) {
		return trace.End
	}
	return last
}

// drawSurvivor draws a final grid: with its edges if they matter, else only its live cells.
func (e *env) drawSurvivor(u rule.Universe, trace *search.Trace) (population int, drawing string) {
	cells := e.finalGrid(u, trace)
	if !u.Grid.Wrap && !slices.ContainsFunc(trace.Objects, func(c ash.Count) bool { return !onPlane(c.Code) }) {
		u.Grid = rule.Grid{}
	}
	return len(cells), strings.Join(picture.Thumbnail(picture.Snapshot(u.Grid, cells), e.screen(18, 10)), "\n")
}

func onPlane(code string) bool { return strings.HasPrefix(code, "x") }

func (e *env) printSweep(t *sweepTotals) error {
	width := e.stdout.width()
	e.printf("%s\n\n", e.stdout.styled(bold, wrap(t.title()+", seed "+safetext.Line(t.seed), width)))
	if t.repeated {
		byDensity := newTable(numberColumn("Density"), numberColumn("Grids"), numberColumn("Survivors"),
			numberColumn("Survival rate"), numberColumn("Objects per grid"))
		for _, d := range t.reached() {
			byDensity.add(densityText(d.Density), d.Grids, d.Survivors, fmt.Sprintf("%.1f%%", 100*d.SurvivalRate), fmt.Sprintf("%.3f", d.ObjectsPerGrid))
		}
		if err := e.printTable(byDensity); err != nil {
			return err
		}
		e.printf("\n")
	}
	if err := e.printSurvivors(t); err != nil {
		return err
	}
	for _, plot := range t.plots() {
		e.printf("%s\n", picture.Chart(plot, e.screen(min(width, 120), 14)))
	}

	var alive uint64
	for _, d := range t.densities {
		alive += d.Survivors
	}
	summary := fmt.Sprintf("%s of %s still had life; %s new to the catalogue.", grouped(alive), counted(t.grids, "grid"), counted(len(t.fresh), "object"))
	if t.skipped > 0 {
		summary += fmt.Sprintf(" It held %s already, and counts each once.", counted(t.skipped, "grid"))
	}
	e.printf("%s\n", wrap(summary, width))
	if len(t.fresh) > 0 {
		e.printf("See what is new with:\n  lifezoo list --new --pictures\n")
	}
	if len(t.survivors) > 0 {
		best := slices.MaxFunc(t.survivors, func(a, b survivor) int { return cmp.Compare(a.period, b.period) })
		e.printf("Replay grid %d with:\n  %s\n", best.index, safetext.Line(replayCommand(t.census, census.SoupName(t.seed, best.index))))
	}
	return nil
}

func densityText(density float64) string { return fmt.Sprintf("%.4f", density) }

func (e *env) printSurvivors(t *sweepTotals) error {
	if len(t.survivors) == 0 {
		return nil
	}
	if t.repeated {
		e.printf("The first survivor of each period, and how many grids had that period:\n\n")
		slices.SortFunc(t.survivors, func(a, b survivor) int { return cmp.Compare(a.period, b.period) })
	}
	rows := newTable(numberColumn("Grid"), numberColumn("Density"), numberColumn("Population"), numberColumn("Period"),
		numberColumn("Grids"), pictureColumn("Picture"), codeColumn("Objects"))
	for _, s := range t.survivors {
		var grids any
		if t.repeated {
			grids = s.grids
		}
		rows.add(strconv.FormatUint(s.index, 10), densityText(s.density), s.population, blankIfZero(s.period), grids,
			s.drawing+"\n ", objectLines(t.census.Rule, s.objects))
	}
	return e.printTable(rows)
}

// objectLines lists a grid's objects, those that move first, then the commonest.
func objectLines(r rule.Rule, objects []ash.Count) string {
	const most = 5
	isStill := func(c ash.Count) bool {
		kind, _ := object.KindOf(c.Code)
		return kind == object.Still
	}
	slices.SortStableFunc(objects, func(a, b ash.Count) int {
		if isStill(a) != isStill(b) {
			if isStill(a) {
				return 1
			}
			return -1
		}
		return cmp.Compare(b.Count, a.Count)
	})
	var lines []string
	for _, c := range objects[:min(most, len(objects))] {
		line := cmp.Or(names.Of(r, c.Code), c.Code)
		if c.Count > 1 {
			line += " ×" + grouped(c.Count)
		}
		lines = append(lines, line)
	}
	if len(objects) > most {
		lines = append(lines, "and "+counted(len(objects)-most, "more kind"))
	}
	return strings.Join(lines, "\n")
}
