package search_test

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"lifezoo/engine"
	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
	"lifezoo/search"
	"lifezoo/search/ash"
	"lifezoo/search/soup"
)

// oneByOne tallies soups with none of a search's batches, boards or records.
func oneByOne(t *testing.T, job search.Job) *census.Tally {
	t.Helper()
	total, maker := new(census.Tally), soup.NewMaker(job.Census, job.Seed)
	settler := ash.NewSettler(engine.Kernel{}, job.Census.Universe, job.Census.SoupLimits())
	for _, span := range job.Spans {
		for index := span.From; index < span.To; index++ {
			left, err := settler.Settle(t.Context(), maker.Bitmap(index))
			one := census.Tally{Spans: census.Range(index, 1), Finds: map[string]census.Find{}}
			for _, c := range settler.Counts(left.Objects) {
				one.Finds[c.Code] = census.Find{Count: uint64(c.Count), Samples: []uint64{index}}
			}
			if err == nil && left.Settled {
				one.Longest = []census.Lifespan{{Soup: index}}
				one.Longest[0].Generations, err = settler.Lifespan(t.Context(), maker.Bitmap(index), left)
			}
			if err != nil {
				t.Fatal(err)
			}
			total.Add(&one)
		}
	}
	return total
}

func TestTallyIsTheSameForAnyWorkersAndKernel(t *testing.T) {
	for name, soups := range map[string]uint64{
		"B3/S23 C1": 400, "B3/S23 D4_+2": 100, "B3/S23 C1 max-generations=300": 200, "B2-a/S12 C1": 40, "B2/S C1 max-population=900": 20,
		"B3/S23:P8,8 C1": 4000, "B3/S23:T8,8 C1": 2000, "B3/S23:T7,5 C1 density=0.3": 2000, "B3/S23:P3,3 C1": 2000, "B3/S23:P1,1 C1": 100,
		"B36/S23:P8,6 C1 splits=10": 1000, "B2-a/S12:T8,8 C1": 200, "B34/S34:P7,7 C1": 200, "B3/S23:T60,9 C1": 100,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if testing.Short() {
				soups = soups/10 + 1
			}
			job := search.Job{Census: parse(t, name), Seed: "same", Spans: census.Range(5, 3).Union(census.Range(20, soups))}
			want := oneByOne(t, job)
			for i, k := range engine.Kernels() {
				job.Kernel, job.Workers = k, 1+3*i
				if got := run(t, job); !reflect.DeepEqual(got, want) {
					t.Errorf("kernel %v, %d workers:\n got %v\nwant %v", k, job.Workers, got, want)
				}
			}
		})
	}
}

// Under a low limit a soup's fate depends on when its ships are looked for. The figure is the first release's.
func TestTheSameSoupsReachALowLimit(t *testing.T) {
	tally := run(t, search.Job{Census: parse(t, "B3/S23 C1 max-generations=300"), Seed: "v7k", Spans: census.Range(0, 3000)})
	if got := tally.Finds[object.UnsettledCode].Count; got != 1343 {
		t.Errorf("%d soups were unsettled", got)
	}
}

func TestAStoppedSearchHasCountedTheFirstSoups(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job := search.Job{Census: census.Default(), Seed: "stop", Spans: census.Range(0, census.MaxIndex), Workers: 4}
	s, got := search.Start(ctx, job), new(census.Tally)
	for got.Spans.Count() < 300 {
		got.Add(s.Take())
		runtime.Gosched()
	}
	cancel()
	<-s.Done()
	got.Add(s.Take())
	job.Spans = census.Range(0, s.Searched())
	if want := run(t, job); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

// The rates are the shares of 20,000,000 grids by whole-grid period, from a plain loop.
func TestWallOscillatorsAtTheirRates(t *testing.T) {
	if testing.Short() {
		t.Skip("two million grids")
	}
	const soups = 2_000_000
	counts, kinds := map[int]float64{}, map[int]int{}
	for code, find := range run(t, search.Job{Census: parse(t, "B3/S23:P8,8 C1"), Seed: "walls", Spans: census.Range(0, soups)}).Finds {
		counts[object.PeriodOf(code)] += float64(find.Count)
		kinds[object.PeriodOf(code)]++
	}
	for period, rate := range map[int]float64{3: 0.01364, 32: 0.00194, 14: 0.00012} {
		if want := rate * soups; math.Abs(counts[period]-want) > 5*math.Sqrt(want) {
			t.Errorf("period %d: %v objects, want about %v", period, counts[period], want)
		}
	}
	if kinds[32] != 1 {
		t.Errorf("%d objects of period 32", kinds[32])
	}
}

// The file was computed with the R functions of the article "Looking For Life".
func TestDensitySweepOfTheArticle(t *testing.T) {
	u := rule.Universe{Rule: rule.Life, Grid: rule.Grid{Width: 8, Height: 8}}
	all := lines(t, "testdata/density-sweep.txt")
	for _, k := range engine.Kernels() {
		w := engine.New(k, u)
		for _, line := range all {
			fields := strings.Fields(line)
			start, series := pattern.FromRows(strings.Split(fields[1], "/")...), make([]int, 151)
			w.Populations(series, start, func(int) bool { return true })
			w.Load(start)
			w.Run(150)
			trace := fmt.Sprint(series)
			if trace != "["+strings.ReplaceAll(fields[3], ",", " ")+"]" || strings.Join(w.Cells().Rows(u.Grid.Box()), "/") != fields[2] {
				t.Errorf("kernel %v, grid %s: %s", k, fields[0], trace)
			}
		}
	}
	if len(all) != 81 {
		t.Errorf("%d grids", len(all))
	}
}

func TestSweepTracesWhatASearchCounts(t *testing.T) {
	for _, name := range []string{"B3/S23:P8,8 C1 splits=80", "B3/S23:T6,8 C1 splits=9", "B3/S23:T12,10 C1 splits=20"} {
		job := search.Job{Census: parse(t, name), Seed: "sweep", Spans: census.Range(0, 1100), Workers: 3}
		u, next := job.Census.Universe, uint64(0)
		got, err := search.Sweep(t.Context(), job, 20, func(trace *search.Trace) {
			if next++; trace.Index != next-1 || trace.Density != job.Census.DensityOf(trace.Index) {
				t.Fatalf("grid %d came in place %d", trace.Index, next-1)
			}
			if next%11 != 0 {
				return
			}
			p, populations := trace.Start, []int{}
			for range 21 {
				p, populations = object.Step(u, p), append(populations, len(p))
			}
			period := 0
			if end := object.Cycle(u, trace.End, 1000); end != nil {
				period = end.Period
			}
			fate, err := ash.Identify(t.Context(), engine.Kernel{}, u, trace.Start, job.Census.SoupLimits())
			if err != nil || !slices.Equal(trace.Population, populations) || trace.Period != period ||
				!slices.Equal(trace.Objects, fate.Objects) || (period == 0) != (len(fate.Objects) == 0) {
				t.Fatalf("%s: %+v, %v", name, trace, err)
			}
		})
		if err != nil || next != 1100 || !reflect.DeepEqual(got, run(t, job)) {
			t.Errorf("%s: %d grids, %v, %v", name, next, got, err)
		}
	}
}
