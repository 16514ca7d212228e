package census_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lifezoo/engine/census"
)

func TestNamesAreCanonical(t *testing.T) {
	for text, want := range map[string]string{
		"b3s23 c1 size=16x16 density=0.5 max-generations=262144": "B3/S23 C1",
		"Life:p8 C1 size=8x8 density=.30":                        "B3/S23:P8,8 C1 density=0.3",
		"B3/S23:T9,8 C1 splits=80 size=4x4":                      "B3/S23:T9,8 C1 size=4x4 splits=80",
		"B36/S23 d8_1 max-population=5 density=-0":               "B36/S23 D8_1 density=0 max-population=5",
		"B3/S23 4x64 size=64x4":                                  "B3/S23 4x64",
	} {
		if c, err := census.Parse(text); err != nil || c.String() != want {
			t.Errorf("%q gives %v, %v; want %s", text, c, err, want)
		}
	}
}

// A catalogue's soup names must leave the same ash in every release.
func TestDefaultLimitsNeverChange(t *testing.T) {
	for name, want := range map[string]census.Limits{
		"B3/S23 C1":      {Generations: 262_144, Population: 12_096},
		"B3/S23 D8_1":    {Generations: 262_144, Population: 96_768},
		"B36/S23 C2_1":   {Generations: 262_144, Population: 10_192},
		"B3/S23:T6,4 C1": {Generations: 262_336, Population: 8_384},
	} {
		if c, err := census.Parse(name); err != nil || c.SoupLimits() != want {
			t.Errorf("%s: %+v, %v", name, c.SoupLimits(), err)
		}
	}
}

func TestContradictionsAreRefused(t *testing.T) {
	for text, cause := range map[string]string{
		"B3/S23 C1 density=1.5": "density", "B3/S23 C1 density=NaN": "density", "B3/S23 C3": "symmetry",
		"B3/S23:P8,8 D8_1": "plane", "B3/S23:P8,8 C1 size=9x8": "fit", "B3/S23 8x32 size=5x5": "size",
		"B3/S23 D2_x size=4x5": "square", "B3/S23 C1 size=0x5": "side", "B3/S23 C1 max-generations=-1": "generations",
	} {
		if _, err := census.Parse(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v, want a mention of %q", text, err, cause)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("B3/S23:T9,8 C1 size=4x4 density=0.25 max-generations=9")
	f.Add("B2-a/S12 D4_+2 splits=3")
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := census.Parse(text); err == nil {
			if again, err := census.Parse(c.String()); err != nil || again != c {
				t.Fatalf("%q is named %s, which reads as %v, %v", text, c, again, err)
			}
		}
	})
}

func TestSeedsCannotRunIntoTheirIndex(t *testing.T) {
	for text, want := range map[string]string{
		"demo": "demo", "1": "1_", "k_example23456": "k_example23456", "k_example2345": "k_example2345_",
		"": "", "two\nlines": "", strings.Repeat("x", 201): "",
	} {
		if seed, err := census.Default().Seed(text); seed != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q, %v", text, seed, err)
		}
	}
}

func TestSpansBehaveAsSets(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	spansOf := func(set uint64) (s census.Spans) {
		for i := range uint64(64) {
			s = s.Union(census.Range(i, set>>i&1))
		}
		return s
	}
	for range 300 {
		a, b := random.Uint64()|random.Uint64(), random.Uint64()
		s, u := spansOf(a), spansOf(b)
		low := s.Intersect(census.Range(0, 20))
		if !slices.Equal(s.Union(u), spansOf(a|b)) || !slices.Equal(s.Without(u), spansOf(a&^b)) ||
			!slices.Equal(s.Intersect(u), spansOf(a&b)) || !slices.Equal(s.First(low.Count()), low) {
			t.Fatalf("%v and %v", s, u)
		}
	}
}
