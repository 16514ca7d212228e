package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/urfave/cli/v2"

	"lifezoo/catalog/haul"
	"lifezoo/engine/census"
	"lifezoo/engine/rule"
	"lifezoo/search"
)

const (
	maxTraceGenerations = 100_000
	maxSweepRepeats     = 1_000_000_000
	// A sweep of more grids than this stops when nobody reads its output, as after "| head".
	smallSweep = 10_000
	// A long sweep is recorded in batches that take about this long.
	sweepBatchTime = time.Second
)

type sweepOptions struct {
	census      censusFlags
	generations int
	repeat      uint64
	seed        string
	plot        plotFile
	format      string
	byDensity   bool
}

// articleSweep is the experiment of the article "Looking For Life".
var articleSweep = census.Census{Universe: rule.Universe{Rule: rule.Life, Grid: rule.Grid{Width: 8, Height: 8}}, Splits: 80}

func sweepCommand(e *env) *cli.Command {
	o := sweepOptions{generations: 150, repeat: 1}
	return &cli.Command{
		Name: "sweep", Category: finding,
		Usage: "run a random grid at each density, and trace its life",
		Description: `Fills one grid at each density i/splits, traces its share of live cells, runs it on until it
			cycles, and records its objects. With no flags that is 81 grids of 8x8 with dead walls, traced for
			150 generations. With --repeat it also reports survival and objects per grid by density.`,
		UsageText: `lifezoo sweep
lifezoo sweep --seed life --plot sweep.png
lifezoo sweep --grid 16x16 --wrap --format csv > traces.csv
lifezoo sweep --repeat 1000 --plot survival.svg`,
		Flags: slices.Concat([]cli.Flag{
			countFlag("generations", "trace `N` generations", &o.generations, 0, maxTraceGenerations),
			countFlag("repeat", "run `N` grids at each density", &o.repeat, 1, maxSweepRepeats),
			textFlag("seed", "the `TEXT` that names the grids (default: a fresh one)", &o.seed),
			plotFlag("draw the traces", &o.plot),
			formatFlag(&o.format, formatTable, formatJSON, formatCSV),
			boolFlag("by-density", "give the totals of each density in place of each grid", &o.byDensity),
		}, o.census.flags("grid", "wrap", "splits", "rule", "max-generations")),
		Action: func(c *cli.Context) error {
			if !c.IsSet("seed") {
				o.seed = census.FreshSeed()
			}
			return e.sweep(&o)
		},
	}
}

func (e *env) sweep(o *sweepOptions) (err error) {
	job := search.Job{Kernel: e.kernel}
	if o.census.grid != nil && !o.census.grid.Bounded() {
		return usagef("a sweep needs a bounded grid; on the plane, try 'lifezoo search --density P'")
	}
	if job.Census, err = o.census.censusOver(articleSweep); err != nil {
		return err
	}
	if job.Seed, err = job.Census.Seed(o.seed); err != nil {
		return usageError{err}
	}
	job.Spans = census.Range(0, o.repeat*uint64(job.Census.Splits+1))
	if err := e.checkOut(o.plot.path); err != nil {
		return err
	}

	totals := newSweepTotals(job, o)
	report := e.sweepReport(o, totals)
	err = e.runSweep(job, o, totals, report.add)
	if err != nil && (!errors.Is(err, context.Canceled) || totals.grids == 0) {
		return err
	}
	printed := report.finish()
	if err != nil {
		e.notice("Stopped early, with %s recorded.", counted(totals.recorded, "grid"))
	} else if o.plot.path != "" {
		err = e.writePlots(o.plot, totals.plots()...)
	}
	return cmp.Or(err, printed)
}

// runSweep runs the job in batches and records each, so that an interrupt loses nothing.
func (e *env) runSweep(job search.Job, o *sweepOptions, totals *sweepTotals, visit func(*search.Trace)) error {
	run := haul.Haul{Census: job.Census, Seed: job.Seed, Started: time.Now(), Tally: &census.Tally{}}
	record := func() error {
		run.Ended = time.Now()
		gain, err := e.catalogue().Record(e.ctx, &run)
		totals.fresh = append(totals.fresh, gain.New...)
		totals.recorded, totals.skipped = totals.recorded+gain.Soups, totals.skipped+gain.Skipped
		run.Tally = &census.Tally{}
		return err
	}
	if err := record(); err != nil { // proves the catalogue writable before any work
		return err
	}
	e.finishing.Store(true)
	defer e.finishing.Store(false)

	all := job.Spans.Count()
	var done atomic.Uint64
	if o.format == formatTable || o.byDensity || !e.stdout.terminal() { // else a bar would garble the data
		defer e.startProgress(func() (float64, string) {
			return float64(done.Load()) / float64(all), fmt.Sprintf("%s of %s grids", grouped(done.Load()), grouped(all))
		}).stop()
	}
	for size := uint64(1); done.Load() < all; {
		began := time.Now()
		job.Spans = census.Range(done.Load(), min(size, all-done.Load()))
		tally, err := search.Sweep(e.ctx, job, o.generations, func(trace *search.Trace) {
			totals.add(trace)
			visit(trace)
			done.Add(1)
		})
		if tally != nil {
			run.Tally.Add(tally)
		}
		if time.Since(began) < sweepBatchTime/4 {
			size *= 4
		}
		if all > smallSweep {
			err = cmp.Or(err, e.stdout.err)
		}
		if err != nil || done.Load() == all || time.Since(run.Ended) >= sweepBatchTime {
			if err := cmp.Or(record(), err); err != nil {
				return err
			}
		}
	}
	return nil
}
