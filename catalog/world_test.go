package catalog

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math/bits"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"lifezoo/catalog/haul"
	"lifezoo/engine/census"
	"lifezoo/engine/rule"
)

// The tests search a made-up world, in which a soup's objects follow from a
// hash of its name. The codes are real in both rules that they use.

var (
	c1       = census.Default()
	d8       = mustCensus("B3/S23 D8_1")
	walled   = mustCensus("B3/S23:P8,8 C1")
	highLife = mustCensus("B36/S23 C1")
	epoch    = time.Date(2027, 1, 2, 10, 0, 0, 0, time.UTC)
)

func mustCensus(name string) census.Census {
	c, err := census.Parse(name)
	if err != nil {
		panic(err)
	}
	return c
}

// blocks returns the code of n blocks in a row.
func blocks(n int) string { return fmt.Sprintf("xs%d_33%s", 4*n, strings.Repeat("y033", n-1)) }

// fauna is the world's objects, commonest first.
var fauna = func() []string {
	codes := []string{"xs4_33", "xp2_7", "xs6_696", "xq4_153", "xs5_253", "xs4_252", "xp2_318c", "unsettled", "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"}
	for n := 2; n < 40; n++ {
		codes = append(codes, blocks(n), "xp2_7y0"+strings.SplitN(blocks(n), "_", 2)[1])
	}
	return slices.Insert(codes, 20, blocks(60)) // too long for a key
}()

func tallyOf(c census.Census, seed string, spans census.Spans) *census.Tally {
	t := &census.Tally{Spans: spans, Finds: map[string]census.Find{}}
	for _, span := range spans {
		for i := span.From; i < span.To; i++ {
			hash := fnv.New64a()
			fmt.Fprint(hash, c, seed, i)
			random := rand.New(rand.NewPCG(hash.Sum64(), 0))
			for range random.IntN(5) {
				code := fauna[random.IntN(1+random.IntN(1+random.IntN(len(fauna))))>>bits.TrailingZeros64(random.Uint64())]
				find := t.Finds[code]
				if find.Count++; len(find.Samples) < census.MaxSamples && !slices.Contains(find.Samples, i) {
					find.Samples = append(find.Samples, i)
				}
				t.Finds[code] = find
			}
			t.Longest = census.Longest(append(t.Longest, census.Lifespan{Soup: i, Generations: random.IntN(5000)}))
		}
	}
	return t
}

// haulOf searches the soups from one index up to another, starting some minutes after the epoch.
func haulOf(c census.Census, seed string, from, to uint64, minute int) *haul.Haul {
	started := epoch.Add(time.Duration(minute) * time.Minute)
	return &haul.Haul{Census: c, Seed: seed, Started: started, Ended: started.Add(time.Second), Tally: tallyOf(c, seed, census.Range(from, to-from))}
}

// zoo is a catalogue under test.
type zoo struct {
	*Catalog
	t        testing.TB
	searched atomic.Uint64 // soups searched again
}

func ok[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// newZoo returns a catalogue that is checked when the test ends.
func newZoo(t testing.TB, hauls ...*haul.Haul) *zoo {
	z := zooAt(t, filepath.Join(t.TempDir(), "zoo.db"))
	t.Cleanup(func() {
		if _, err := z.Check(context.Background()); err != nil && IsCatalog(z.Path) {
			t.Error(err)
		}
	})
	for _, h := range hauls {
		z.record(h)
	}
	return z
}

func zooAt(t testing.TB, path string) *zoo {
	z := &zoo{Catalog: &Catalog{Path: path}, t: t}
	z.Search = func(_ context.Context, c census.Census, seed string, spans census.Spans) (*census.Tally, error) {
		z.searched.Add(spans.Count())
		return tallyOf(c, seed, spans), nil
	}
	return z
}

func (z *zoo) record(h *haul.Haul) Gain {
	z.t.Helper()
	return ok(z.Record(z.t.Context(), h))(z.t)
}

func (z *zoo) tryMerge(paths ...string) (files []Merged) {
	z.t.Helper()
	if err := z.Merge(z.t.Context(), paths, func(m Merged) { files = append(files, m) }); err != nil || len(files) != len(paths) {
		z.t.Fatalf("merged %d of %d files: %v", len(files), len(paths), err)
	}
	return files
}

func (z *zoo) merge(paths ...string) []Merged {
	z.t.Helper()
	files := z.tryMerge(paths...)
	for _, m := range files {
		if m.Err != nil {
			z.t.Fatal(m.Err)
		}
	}
	return files
}

func (z *zoo) list(q Query) []*Object {
	z.t.Helper()
	objects, _, err := z.List(z.t.Context(), q)
	return ok(objects, err)(z.t)
}

func (z *zoo) get(code string) *Object {
	z.t.Helper()
	return ok(z.Lookup(z.t.Context(), rule.Life, code))(z.t)[code]
}

func (z *zoo) bytes() string { return string(ok(os.ReadFile(z.Path))(z.t)) }

// counts returns each count by "census code".
func (z *zoo) counts() map[string]uint64 {
	z.t.Helper()
	counts := map[string]uint64{}
	for _, o := range z.list(Query{}) {
		for _, c := range o.Counts {
			counts[c.Census.String()+" "+o.Code] = c.Count
		}
	}
	return counts
}

func addCounts(counts map[string]uint64, c census.Census, t *census.Tally) map[string]uint64 {
	for code, find := range t.Finds {
		counts[c.String()+" "+code] += find.Count
	}
	return counts
}

// text writes out any of the package's results, with rules and censuses by name.
func text(value any) string {
	if objects, ok := value.([]*Object); ok {
		var all strings.Builder
		for _, o := range objects {
			fmt.Fprintf(&all, "%v\n", *o)
		}
		return all.String()
	}
	return fmt.Sprintf("%v\n", value)
}

// dump returns all that callers can see of a catalogue.
func (z *zoo) dump() string {
	z.t.Helper()
	ctx := z.t.Context()
	curves := map[string][]Point{}
	for c, points := range ok(z.Curves(ctx))(z.t) {
		curves[c.String()] = points
	}
	return text(z.list(Query{})) + text(ok(z.Runs(ctx))(z.t)) + text(ok(z.Stats(ctx))(z.t)) + text(curves) + text(ok(z.Names(ctx))(z.t))
}

func same(t testing.TB, what string, got, want any) {
	t.Helper()
	if _, isMap := got.(map[string]uint64); isMap {
		got, want = string(ok(json.MarshalIndent(got, "", ""))(t)), string(ok(json.MarshalIndent(want, "", ""))(t))
	}
	gotLines, wantLines := strings.Split(text(got), "\n"), strings.Split(text(want), "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Fatalf("%s, line %d:\n got %.1500s\nwant %.1500s", what, i+1, gotLines[i], wantLines[i])
		}
	}
	if len(gotLines) != len(wantLines) {
		t.Fatalf("%s: got %d lines, want %d", what, len(gotLines), len(wantLines))
	}
}

func writeFile(t testing.TB, content string) string {
	file := ok(os.CreateTemp(t.TempDir(), ""))(t)
	defer file.Close()
	ok(file.WriteString(content))(t)
	return file.Name()
}

// fileOf writes h as a haul or, if it is imported, as apgsearch would.
func fileOf(t testing.TB, h *haul.Haul) string {
	var out strings.Builder
	if !h.Imported {
		ok(0, haul.Write(&out, h))(t)
		return writeFile(t, out.String())
	}
	fmt.Fprintf(&out, "@ROOT %s\n@RULE %s\n@SYMMETRY %s\n@NUM_SOUPS %d\n@NUM_OBJECTS %d\n@CENSUS TABLE\n",
		h.Seed, h.Census.Rule.Slug(), h.Census.Symmetry, h.Tally.Spans.Count(), h.Tally.Objects())
	samples := "@SAMPLE_SOUPIDS\n"
	for code, find := range h.Tally.Finds {
		fmt.Fprintln(&out, code, find.Count)
		samples += code + " " + strings.Trim(fmt.Sprint(find.Samples), "[]") + "\n"
	}
	path := writeFile(t, out.String()+samples)
	ok(0, os.Chtimes(path, h.Ended, h.Ended))(t)
	return path
}

// phantom is in no soup.
const phantom = "xs8_6996"

// logOf is an apgsearch log that has missed a block and imagined a pond.
func logOf(c census.Census, seed string, soups uint64, minute int) *haul.Haul {
	h := haulOf(c, seed, 0, soups, minute)
	h.Imported = true
	if block := h.Tally.Finds["xs4_33"]; block.Count > 1 {
		block.Count--
		h.Tally.Finds["xs4_33"] = block
	}
	h.Tally.Finds[phantom] = census.Find{Count: 1, Samples: []uint64{0}}
	return h
}

// lower sets one of the package's limits for a test that is not parallel.
func lower(t testing.TB, limit *int, to int) {
	old := *limit
	*limit = to
	t.Cleanup(func() { *limit = old })
}

// rounds is how often to repeat a random test.
func rounds(n int) int {
	if testing.Short() {
		return max(1, n/8)
	}
	return n
}
