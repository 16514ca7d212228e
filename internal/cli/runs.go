package cli

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"lifezoo/catalog"
	"lifezoo/catalog/haul"
	"lifezoo/engine/census"
	"lifezoo/internal/safetext"
)

type runsOptions struct {
	census       censusFlags
	seed, format string
}

func runsCommand(e *env) *cli.Command {
	var o runsOptions
	return &cli.Command{
		Name: "runs", Category: keeping,
		Usage: "list the searches that the catalogue holds",
		Description: `Lists every search, oldest first. Where soups are missing between the lowest
			and the highest of a seed, it gives the command that fills the gap.`,
		UsageText: `lifezoo runs
lifezoo runs --seed cluster --format json`,
		Flags: append([]cli.Flag{
			textFlag("seed", "only the runs with this `SEED`", &o.seed),
			formatFlag(&o.format, formatTable, formatJSON, formatCSV),
		}, o.census.flags()...),
		Action: func(*cli.Context) error { return e.runs(&o) },
	}
}

func (e *env) runs(o *runsOptions) error {
	selects, err := o.census.selector()
	if err != nil {
		return err
	}
	runs, err := e.catalogue().Runs(e.ctx)
	if err != nil {
		return err
	}
	runs = slices.DeleteFunc(runs, func(r catalog.Run) bool {
		seed, _ := r.Census.Seed(o.seed) // one that is not valid matches nothing
		return !selects(r.Census) || o.seed != "" && r.Seed != seed && r.Seed != o.seed
	})
	switch {
	case o.format == formatJSON:
		array := newJSONArray(e.stdout)
		for _, r := range runs {
			if err := array.add(newRunRecord(r)); err != nil {
				return err
			}
		}
		return array.close()
	case o.format == formatCSV:
		return e.runsCSV(runs)
	case len(runs) > 0:
		return e.printRuns(runs)
	case o.census.given() || o.seed != "":
		e.noticeEmpty("No run matches.")
	default:
		e.noticeEmpty("The catalogue holds no runs.")
	}
	return nil
}

type runRecord struct {
	censusName
	Seed           string       `json:"seed"`
	Soups          uint64       `json:"soups"`
	New            int          `json:"new"`
	Started        time.Time    `json:"started"`
	Seconds        *float64     `json:"seconds"` // null if imported
	SoupsPerSecond *float64     `json:"soups_per_second"`
	Imported       bool         `json:"imported"`
	Ranges         []spanRecord `json:"ranges"`
	Gaps           []spanRecord `json:"gaps"`
	Others         []haul.Other `json:"others"`
}

// spanRecord is a span in the words of search's flags.
type spanRecord struct {
	From  uint64 `json:"from"`
	Soups uint64 `json:"soups"`
}

func newSpanRecord(s census.Span) spanRecord { return spanRecord{s.From, s.To - s.From} }

func newRunRecord(r catalog.Run) runRecord {
	record := runRecord{
		censusName: newCensusName(r.Census), Seed: r.Seed, Soups: r.Soups, New: r.New, Started: jsonTime(r.Started),
		Imported: r.Imported, Ranges: mapped(r.Spans, newSpanRecord), Gaps: mapped(r.Gaps, newSpanRecord), Others: orEmpty(r.Others),
	}
	if took := r.Ended.Sub(r.Started); !r.Imported && took > 0 {
		record.Seconds, record.SoupsPerSecond = new(jsonSeconds(took)), new(speed(r.Spans.Count(), took))
	}
	return record
}

func jsonSeconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1e6 }

// speed returns soups a second, whole unless they are few.
func speed(soups uint64, took time.Duration) float64 {
	perSecond := float64(soups) / max(took, time.Microsecond).Seconds()
	if perSecond < 10 {
		return math.Round(100*perSecond) / 100
	}
	return math.Round(perSecond)
}

func (e *env) runsCSV(runs []catalog.Run) error {
	rows := newCSV(e.stdout, "census", "rule", "symmetry", "seed", "soups", "new", "started", "seconds", "soups_per_second", "imported", "ranges", "gaps")
	for _, run := range runs {
		r := newRunRecord(run)
		err := rows.add(r.Census, r.Rule, r.Symmetry, r.Seed, r.Soups, r.New, r.Started, orNil(r.Seconds), orNil(r.SoupsPerSecond),
			r.Imported, spansText(run.Spans), spansText(run.Gaps))
		if err != nil {
			return err
		}
	}
	return rows.close()
}

// spansText writes spans as ranges, both ends included: "0..999 2000..2999".
func spansText(spans census.Spans) string {
	return strings.Join(mapped(spans, func(s census.Span) string { return fmt.Sprintf("%d..%d", s.From, s.To-1) }), " ")
}

func (e *env) printRuns(runs []catalog.Run) error {
	t := newTable(numberColumn("Started"), textColumn("Census"), codeColumn("Seed"), numberColumn("From").ifRoom(),
		numberColumn("Soups"), numberColumn("New"), numberColumn("Soups/s"), numberColumn("Time").ifRoom())
	for _, r := range runs {
		var from, rate, took any
		if len(r.Spans) > 0 {
			from = r.Spans[0].From
		}
		if d := r.Ended.Sub(r.Started); r.Imported {
			rate = "imported"
		} else if d > 0 {
			rate, took = speedText(r.Spans.Count(), d), durationText(d)
		}
		t.add(r.Started, r.Census, r.Seed, from, r.Soups, r.New, rate, took)
	}
	if err := e.printTable(t); err != nil {
		return err
	}
	for _, r := range runs {
		e.printGaps(r)
	}
	return nil
}

func (e *env) printGaps(r catalog.Run) {
	const shown = 10
	if len(r.Gaps) == 0 {
		return
	}
	text := fmt.Sprintf("Seed %s of %s has %s, with %s missing.", safetext.Line(r.Seed), r.Census, counted(len(r.Gaps), "gap"), counted(r.Gaps.Count(), "soup"))
	e.printf("\n%s\n", wrap(text, e.stdout.width()))
	for _, gap := range r.Gaps[:min(len(r.Gaps), shown)] {
		e.printf("  %s to %s\n", grouped(gap.From), grouped(gap.To-1))
	}
	if more := len(r.Gaps) - shown; more > 0 {
		e.printf("  … and %s more\n", grouped(more))
	}
	// Recorded soups are skipped, so one search fills every gap.
	all := census.Span{From: r.Gaps[0].From, To: r.Gaps[len(r.Gaps)-1].To}
	e.printf("To fill: %s\n", searchAgainCommand(r.Census, r.Seed, all))
}

// searchAgainCommand returns the shell command that searches a span of soups.
func searchAgainCommand(c census.Census, seed string, s census.Span) string {
	return shellCommand(slices.Concat([]string{
		"search", "--seed", seed, "--from", strconv.FormatUint(s.From, 10), "--soups", strconv.FormatUint(s.To-s.From, 10),
	}, censusArgs(c))...)
}
