package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/urfave/cli/v2"

	"lifezoo/catalog"
	"lifezoo/catalog/haul"
	"lifezoo/engine/census"
	"lifezoo/search"
)

const (
	defaultSoups = 100_000
	mostWorkers  = 4096
	commitEvery  = time.Second
)

// errExploding ends a search of the default length, which could take hours and find nothing.
var errExploding = errors.New("stopped early, since the soups do not settle; to go on regardless, give --soups or --for")

type searchOptions struct {
	census       censusFlags
	soups        uint64 // 0 unless given
	duration     time.Duration
	forever      bool
	seed         *string
	from         *uint64
	workers      int
	haul, format string
}

func searchCommand(e *env) *cli.Command {
	var o searchOptions
	return &cli.Command{
		Name: "search", Category: finding,
		Usage: "run random soups and record the objects that they leave",
		Description: `Runs a seed's soups in order, and commits what they leave about once a second.
			Ctrl-C commits and prints the summary. Soups already recorded are skipped.

			Without census flags the soups are Catagolue's: B3/S23, C1, 16x16 and half full, on the
			infinite plane. With --grid the soup fills the grid.`,
		UsageText: `lifezoo search
lifezoo search --for 10m --symmetry D8_1
lifezoo search --grid 8x8 --soups 2M
lifezoo search --seed mine --from 5M --soups 1M --haul part5.haul`,
		Flags: append([]cli.Flag{
			countFlag("soups", "search `N` soups: 5000, 1e6 or 2M (default: "+grouped(defaultSoups)+")", &o.soups, 1, census.MaxIndex),
			parsedFlag("for", "search for a `TIME`: 30s, 10m, 8h or 7d", &o.duration, parseDuration),
			boolFlag("forever", "search until interrupted", &o.forever),
			parsedFlag("seed", "the `TEXT` that the soups' names start with (default: a fresh one)", &o.seed,
				optional(func(text string) (string, error) { return text, nil })),
			parsedFlag("from", "the first soup's `INDEX` (default: where the seed stopped, or 0)", &o.from, optional(parseCount)),
			workersFlag(&o.workers),
			fileFlag("haul", "write a haul `FILE` for 'lifezoo merge', and open no catalogue", &o.haul),
			formatFlag(&o.format, formatTable, formatJSON),
		}, o.census.flags()...),
		Action: func(*cli.Context) error { return e.search(&o) },
	}
}

func workersFlag(to *int) cli.Flag {
	return countFlag("workers", "search on `N` cores (default: all)", to, 1, mostWorkers)
}

func (o *searchOptions) endless() bool { return o.forever || o.duration > 0 }

// name returns the census and the seed, having checked every flag.
func (o *searchOptions) name() (c census.Census, seed string, err error) {
	if o.soups > 0 && o.endless() || o.forever && o.duration > 0 {
		return c, "", usagef("give only one of --soups, --for and --forever")
	}
	if o.from != nil {
		if _, err := o.wanted(*o.from); err != nil {
			return c, "", err
		}
	}
	if c, err = o.census.census(); err != nil {
		return c, "", err
	}
	if seed, err = c.Seed(*cmp.Or(o.seed, new(census.FreshSeed()))); err != nil {
		return c, "", usageError{err}
	}
	return c, seed, nil
}

// wanted returns the soups asked for, given the first.
func (o *searchOptions) wanted(from uint64) (census.Spans, error) {
	soups := cmp.Or(o.soups, defaultSoups)
	if o.endless() {
		soups = 1
	}
	if from > census.MaxIndex-soups {
		return nil, usagef("a seed has no soups past index %s; lower --from or --soups", grouped(census.MaxIndex-1))
	}
	if o.endless() {
		soups = census.MaxIndex - from
	}
	return census.Range(from, soups), nil
}

// A keeper is where a search's tallies go: the catalogue, or a haul file.
type keeper interface {
	// open checks that the run can be kept, and returns its seed's soups that already are.
	open(run haul.Haul) (census.Spans, error)
	// keep takes the soups finished since the last call, and returns what has
	// become safe. An error ends the search.
	keep(tally *census.Tally, p *progress) (catalog.Gain, error)
	// close is the last keep. If it fails, its error says where the soups went.
	close(tally *census.Tally, p *progress) (catalog.Gain, error)
}

// hunt is one search, from its plan to its summary.
type hunt struct {
	*env
	options *searchOptions
	keeper  keeper
	job     search.Job
	wanted  census.Spans // job.Spans, and the soups to skip

	started   time.Time
	took      time.Duration
	searched  census.Spans
	repeated  uint64 // of those, how many another process recorded first
	objects   uint64 // in the rest
	unsettled uint64 // soups that never settled
	exploding bool
	seasoned  bool // the catalogue has the census's common objects
	finds     finds
	fresh     atomic.Int64 // objects new to the catalogue
}

func (e *env) search(o *searchOptions) error {
	c, seed, err := o.name()
	if err != nil {
		return err
	}
	h := &hunt{env: e, options: o, keeper: &catalogueKeeper{env: e}}
	if o.haul != "" {
		h.keeper = &haulKeeper{env: e, path: o.haul}
	}
	h.job = search.Job{Census: c, Seed: seed, Workers: cmp.Or(o.workers, runtime.GOMAXPROCS(0)), Kernel: e.kernel}
	h.finds.keepCodes = o.format == formatJSON
	defer h.finds.codes.close()
	if err := h.plan(); err != nil {
		return err
	}
	failure := h.run()
	if failure != nil && !errors.Is(failure, errExploding) {
		return failure
	}
	return cmp.Or(h.report(), failure)
}

// plan decides which soups to search.
func (h *hunt) plan() error {
	o := h.options
	h.started = time.Now()
	recorded, err := h.keeper.open(haul.Haul{
		Census: h.job.Census, Seed: h.job.Seed, Started: h.started, Ended: h.started, Tally: new(census.Tally),
	})
	if err != nil {
		return err
	}
	var from uint64
	switch {
	case o.from != nil:
		from = *o.from
	case len(recorded) > 0 && o.haul == "": // a requeued task must ask for the same soups again
		from = recorded[len(recorded)-1].To
	}
	if h.wanted, err = o.wanted(from); err != nil {
		return err
	}
	h.job.Spans = h.wanted.Without(recorded)
	if o.haul != "" {
		return nil
	}
	stats, err := h.catalogue().Stats(h.ctx)
	h.seasoned = slices.ContainsFunc(stats.Censuses, func(c catalog.CensusStats) bool { return c.Census == h.job.Census })
	return err
}

func (h *hunt) run() (err error) {
	if len(h.job.Spans) == 0 {
		return nil
	}
	h.finishing.Store(true)
	ctx, stop := context.WithCancel(h.ctx)
	defer stop()
	if h.options.duration > 0 {
		defer time.AfterFunc(h.options.duration, stop).Stop()
	}
	h.started = time.Now()
	s := search.Start(ctx, h.job)
	took := make(chan time.Duration, 1) // a commit may still be waiting for the lock when the search ends
	go func() { <-s.Done(); took <- time.Since(h.started) }()
	p := h.startProgress(func() (float64, string) { return h.status(s.Searched()) })
	p.say("%s", h.opening())
	defer p.stop()
	defer h.finishing.Store(false)

	ticks := time.NewTicker(commitEvery)
	defer ticks.Stop()
	for running := true; running; {
		select {
		case h.took = <-took:
			running = false
		case <-ticks.C:
			err = h.commit(s.Take(), p, h.keeper.keep)
			if err == nil && h.exploding && h.options.soups == 0 && !h.options.endless() {
				err = errExploding
			}
			if err != nil {
				stop()
				h.took, running = <-took, false
			}
		}
	}
	return cmp.Or(h.commit(s.Take(), p, h.keeper.close), err)
}

// commit hands a tally to the keeper, and tells the user what it held.
func (h *hunt) commit(tally *census.Tally, p *progress, keep func(*census.Tally, *progress) (catalog.Gain, error)) error {
	h.searched = h.searched.Union(tally.Spans)
	h.finds.count(tally)
	gain, err := keep(tally, p)
	h.repeated, h.objects = h.repeated+gain.Skipped, h.objects+gain.Objects
	h.finds.markNew(gain.New)
	h.fresh.Add(int64(len(gain.New)))
	h.announce(gain, p)
	h.watchExplosions(tally, p)
	return err
}

func (h *hunt) opening() string {
	o, first := h.options, h.job.Spans[0].From
	what := counted(h.job.Spans.Count(), "soup") + " of " + h.job.Census.String()
	if o.duration > 0 {
		what = h.job.Census.String() + " for " + durationText(o.duration)
	} else if o.forever {
		what = h.job.Census.String() + " until Ctrl-C"
	}
	from := ""
	if first > 0 {
		from = " from " + grouped(first)
	}
	return fmt.Sprintf("Searching %s, seed %s%s, on %s", what, h.job.Seed, from, counted(h.job.Workers, "core"))
}

// status is called from the progress goroutine.
func (h *hunt) status(searched uint64) (share float64, text string) {
	elapsed := time.Since(h.started)
	text = counted(searched, "soup") + ", " + speedText(searched, elapsed) + "/s"
	if h.options.haul == "" {
		text += ", " + grouped(h.fresh.Load()) + " new"
	}
	switch {
	case h.options.forever:
		return -1, text + ", " + durationText(elapsed)
	case h.options.duration > 0:
		share = min(1, elapsed.Seconds()/h.options.duration.Seconds())
	default:
		share = float64(searched) / float64(h.job.Spans.Count())
	}
	if share == 1 {
		return share, counted(searched, "soup") + ", saving"
	}
	const century = 100 * 365 * day
	if left := elapsed.Seconds() * (1 - share) / share; left < century.Seconds() {
		text += ", " + durationText(time.Duration(left*float64(time.Second))) + " left"
	}
	return share, text
}
