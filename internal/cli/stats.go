package cli

import (
	"cmp"
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"lifezoo/catalog"
	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/internal/picture"
)

type statsOptions struct {
	census censusFlags
	plot   plotFile
	format string
}

func statsCommand(e *env) *cli.Command {
	var o statsOptions
	return &cli.Command{
		Name: "stats", Category: keeping,
		Usage: "sum up the catalogue, census by census",
		Description: `Gives each census's totals, its objects by kind and period, its longest-lived
			soups, and how the distinct objects grew with the soups searched. Census flags select among the censuses.`,
		UsageText: `lifezoo stats
lifezoo stats --symmetry D8_1 --plot discovery.png`,
		Flags: append([]cli.Flag{
			plotFlag("draw the discovery curve and the frequency ranking", &o.plot),
			formatFlag(&o.format, formatTable, formatJSON, formatCSV),
		}, o.census.flags()...),
		Action: func(*cli.Context) error { return e.stats(&o) },
	}
}

// curves holds each census's discovery curve.
type curves = map[census.Census][]catalog.Point

func (e *env) stats(o *statsOptions) error {
	if _, err := o.census.selector(); err != nil {
		return err
	}
	if err := e.checkOut(o.plot.path); err != nil {
		return err
	}
	stats, err := e.selectedStats(&o.census)
	if err != nil {
		return err
	}
	var discovery curves
	if o.format != formatCSV || o.plot.path != "" {
		if discovery, err = e.catalogue().Curves(e.ctx); err != nil {
			return err
		}
	}
	if o.plot.path != "" {
		if err := e.plotStats(o.plot, stats, discovery); err != nil {
			return err
		}
	}
	switch {
	case o.format == formatJSON:
		return writeJSON(e.stdout, newStatsRecord(stats, discovery))
	case o.format == formatCSV:
		rows := newCSV(e.stdout, "census", "rule", "symmetry", "soups", "objects", "distinct")
		for _, c := range stats.Censuses {
			if err := rows.add(c.Census.String(), c.Census.Rule, c.Census.Symmetry, c.Soups, c.Objects, c.Distinct); err != nil {
				return err
			}
		}
		return rows.close()
	case len(stats.Censuses) > 0 || stats.Distinct > 0:
		return e.printStats(stats, discovery)
	case o.census.given():
		e.noticeEmpty("No census matches.")
	default:
		e.noticeEmpty("The catalogue is empty.")
	}
	return nil
}

// selectedStats returns the totals of the censuses that the flags select.
func (e *env) selectedStats(flags *censusFlags) (catalog.Stats, error) {
	all, err := e.catalogue().Stats(e.ctx)
	if err != nil || !flags.given() {
		return all, err
	}
	selects, err := flags.selector()
	if err != nil {
		return all, err
	}
	var stats catalog.Stats
	for _, c := range all.Censuses {
		if selects(c.Census) {
			stats.Censuses = append(stats.Censuses, c)
			stats.Soups, stats.Objects, stats.Distinct = stats.Soups+c.Soups, stats.Objects+c.Objects, c.Distinct
		}
	}
	if len(stats.Censuses) > 1 { // they share objects
		_, stats.Distinct, err = e.catalogue().List(e.ctx, catalog.Query{Census: selects, Limit: 1})
	}
	return stats, err
}

type statsRecord struct {
	Soups    uint64              `json:"soups"`
	Objects  uint64              `json:"objects"`
	Distinct int                 `json:"distinct"`
	Censuses []censusStatsRecord `json:"censuses"`
}

type censusStatsRecord struct {
	censusName
	Soups     uint64           `json:"soups"`
	Objects   uint64           `json:"objects"`
	Distinct  int              `json:"distinct"`
	Classes   []classRecord    `json:"classes"`
	Longest   []lifespanRecord `json:"longest_lived"`
	Discovery []pointRecord    `json:"discovery"`
}

// censusName is how scripts are told which census is meant.
type censusName struct {
	Census   string          `json:"census"`
	Rule     string          `json:"rule"`
	Symmetry census.Symmetry `json:"symmetry"`
}

func newCensusName(c census.Census) censusName {
	return censusName{c.String(), c.Rule.String(), c.Symmetry}
}

type classRecord struct {
	Kind     object.Kind `json:"kind"`
	Period   int         `json:"period"`
	Distinct int         `json:"distinct"`
	Objects  uint64      `json:"objects"`
}

type lifespanRecord struct {
	Soup     string `json:"soup"`
	Lifespan int    `json:"lifespan"`
}

type pointRecord struct {
	Soups    uint64 `json:"soups"`
	Distinct int    `json:"distinct"`
}

func newStatsRecord(stats catalog.Stats, discovery curves) statsRecord {
	return statsRecord{stats.Soups, stats.Objects, stats.Distinct, mapped(stats.Censuses, func(c catalog.CensusStats) censusStatsRecord {
		return censusStatsRecord{
			newCensusName(c.Census), c.Soups, c.Objects, c.Distinct,
			mapped(c.Classes, func(class catalog.Class) classRecord { return classRecord(class) }),
			mapped(c.Longest, func(l catalog.Lifespan) lifespanRecord { return lifespanRecord{l.Soup.String(), l.Generations} }),
			mapped(discovery[c.Census], func(p catalog.Point) pointRecord { return pointRecord(p) }),
		}
	})}
}

// mapped returns f of each element. The result is never nil, so JSON gets [].
func mapped[T, U any](from []T, f func(T) U) []U {
	to := make([]U, len(from))
	for i, element := range from {
		to[i] = f(element)
	}
	return to
}

func (e *env) plotStats(file plotFile, stats catalog.Stats, discovery curves) error {
	if len(stats.Censuses) == 0 {
		return errors.New("there is no census to plot; run 'lifezoo search' first")
	}
	counts := map[census.Census][]uint64{}
	err := e.catalogue().Each(e.ctx, catalog.Query{}, func(o *catalog.Object) error {
		for _, count := range o.Counts {
			counts[count.Census] = append(counts[count.Census], count.Count)
		}
		return nil
	})
	if err != nil {
		return err
	}
	var growth, ranks []picture.Series
	for _, c := range stats.Censuses {
		growth = append(growth, discoverySeries(c.Census, discovery))
		ranks = append(ranks, picture.Series{Name: c.Census.String(), Points: ranking(counts[c.Census])})
	}
	return e.writePlots(file, picture.Discovery(growth), picture.Ranking(ranks))
}

func discoverySeries(c census.Census, discovery curves) picture.Series {
	return picture.Series{Name: c.String(), Points: mapped(discovery[c], func(p catalog.Point) picture.Point {
		return picture.Point{X: float64(p.Soups), Y: float64(p.Distinct)}
	})}
}

// ranking returns counts against their rank, thinned to what a logarithmic axis can show.
func ranking(counts []uint64) (points []picture.Point) {
	slices.SortFunc(counts, func(a, b uint64) int { return cmp.Compare(b, a) })
	for rank := 1; rank <= len(counts); rank = max(rank+1, min(rank+rank/200, len(counts))) {
		points = append(points, picture.Point{X: float64(rank), Y: float64(counts[rank-1])})
	}
	return points
}
