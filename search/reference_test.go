package search_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/internal/testkit"
	"lifezoo/search"
)

func parse(t testing.TB, name string) census.Census {
	t.Helper()
	c, err := census.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func run(t testing.TB, job search.Job) *census.Tally {
	t.Helper()
	tally, err := search.Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return tally
}

func lines(t *testing.T, path string) []string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

// checkSoup searches the soup of a line "name code:count…", or "name grows".
func checkSoup(t *testing.T, c census.Census, line string) {
	t.Helper()
	name, want, _ := strings.Cut(line, " ")
	seed := strings.TrimRight(name, "0123456789")
	index, err := strconv.ParseUint(name[len(seed):], 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	var words []string
	finds := run(t, search.Job{Census: c, Seed: seed, Spans: census.Range(index, 1)}).Finds
	for _, code := range slices.Sorted(maps.Keys(finds)) {
		word := fmt.Sprint(code, ":", finds[code].Count)
		if kind, _ := object.KindOf(code); want == "grows" && (kind == object.Growth || kind == object.Unsettled) {
			word = want
		}
		words = append(words, word)
	}
	if got := strings.Join(slices.Compact(words), " "); got != want {
		t.Errorf("%v %s:\n got %s\nwant %s", c, name, got, want)
	}
}

// sample thins out a slow test's cases under -short.
func sample(all []string) []string {
	if !testing.Short() {
		return all
	}
	return all[:(len(all)+19)/20]
}

func TestReferenceSoups(t *testing.T) {
	paths, err := filepath.Glob(testkit.Reference(t, "soups/*.txt"))
	if err != nil || len(paths) != 24 {
		t.Fatal(paths, err)
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".txt")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cut := strings.LastIndexByte(name, '-')
			c := parse(t, name[:cut]+" "+name[cut+1:])
			for _, line := range sample(lines(t, path)) {
				checkSoup(t, c, line)
			}
		})
	}
}

// The file is the first lines of each of those, so that they are checked everywhere.
func TestSampleOfReferenceSoups(t *testing.T) {
	for _, line := range sample(lines(t, "testdata/soups.txt")) {
		fields := strings.SplitN(line, " ", 3)
		checkSoup(t, parse(t, fields[0]+" "+fields[1]), fields[2])
	}
}

// The file holds rare objects, switch engines, and soups in which a ship that
// had left is hit after all. Its answers come from HashLife with nothing deleted.
func TestHardSoups(t *testing.T) {
	for _, line := range sample(lines(t, "testdata/hard-soups.txt")) {
		symmetry, rest, _ := strings.Cut(line, " ")
		checkSoup(t, parse(t, "B3/S23 "+symmetry), rest)
	}
}

// These two engines are mirror images that travel side by side.
func TestParallelSwitchEnginesAreCountedApart(t *testing.T) {
	checkSoup(t, parse(t, "B3/S23 D2_x"), "z_3ztbfzxuc67z726529 yl144_1_16_afb5f3db909e60548f086e22ee3353ac:2")
}

func TestBenchseed(t *testing.T) {
	if testing.Short() {
		t.Skip("200,000 soups")
	}
	finds := run(t, search.Job{Census: census.Default(), Seed: "benchseed", Spans: census.Range(0, 200_000)}).Finds
	var got []string
	for code, find := range finds {
		got = append(got, fmt.Sprint(code, " ", find.Count))
	}
	want := lines(t, "testdata/benchseed-200000.txt")
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}
