package soup_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"testing"

	"lifezoo/engine/census"
	"lifezoo/engine/pattern"
	"lifezoo/search/soup"
)

func cells(t *testing.T, censusName, name string) (census.Census, pattern.Pattern) {
	t.Helper()
	c, err := census.Parse(censusName)
	if err != nil {
		t.Fatal(err)
	}
	p, err := soup.Cells(c, name)
	if err != nil {
		t.Fatal(err)
	}
	return c, p
}

// Catalogues store names, so these digests of the first release's soups must hold for ever.
func TestNamesGiveTheSameSoupsForEver(t *testing.T) {
	for name, want := range map[string]string{
		"B3/S23 C1":                          "f2980b069bd5",
		"B3/S23 D4_x4":                       "46649fb0b804",
		"B3/S23 C1 size=70x9 density=0.3":    "93e8da8b61d8",
		"B3/S23 D8_4 size=5x5":               "055ceaed269e",
		"B3/S23:P8,8 C1":                     "f9415062a866",
		"B3/S23:P8,8 C1 splits=80":           "9d4bbe91f593",
		"B3/S23:T100,30 C1 size=9x9":         "6f78004fa2ef",
		"B3/S23 2x128 density=0.12345678901": "b0ceeefbec80",
	} {
		_, p := cells(t, name, "forever123")
		if got := fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, p))); got != want {
			t.Errorf("%q: %q,", name, got)
		}
	}
}

func TestDensity(t *testing.T) {
	for _, density := range []float64{0, 0.001, 0.3, 0.5, 0.9875, 1} {
		_, p := cells(t, fmt.Sprint("B3/S23:P301,300 C1 density=", density), "dense0")
		const n = 301 * 300
		if math.Abs(float64(len(p))-density*n) > 4*math.Sqrt(n*density*(1-density)) {
			t.Errorf("%d cells of %d at density %v", len(p), n, density)
		}
	}
}

func TestEveryWayToASoupAgrees(t *testing.T) {
	for _, name := range []string{"B3/S23:P8,8 C1", "B3/S23:T7,5 C1 size=3x4 density=0.3", "B3/S23:P8,3 C1 splits=80"} {
		c, _ := cells(t, name, "a0")
		boards := make([]pattern.Board, 2100)
		soup.NewMaker(c, "a").Boards(boards, 7)
		for i, board := range boards {
			index := uint64(7 + i)
			_, named := cells(t, name, census.SoupName("a", index))
			fixed := c
			fixed.Splits, fixed.Density = 0, c.DensityOf(index)
			if !pattern.FromBoard(board).Equal(named) || !soup.NewMaker(fixed, "a").Bitmap(index).Pattern().Equal(named) {
				t.Fatalf("%s: soup %d differs", name, index)
			}
		}
	}
}

func TestSymmetricSoupsOfAnySize(t *testing.T) {
	for _, s := range census.Symmetries[:16] {
		_, p := cells(t, fmt.Sprint("B3/S23 ", s, " size=70x70"), "wide0")
		order := 0
		for turn := range pattern.Transforms {
			if _, same := p.ShiftTo(p.Transform(turn)); same {
				order++
			}
		}
		if order != s.Order() {
			t.Errorf("%s has %d symmetries", s, order)
		}
	}
}

func TestC22TurnsAboutTheOtherEdgeForOldSeeds(t *testing.T) {
	_, old := cells(t, "B3/S23 C2_2", "l_seed0")
	_, usual := cells(t, "B3/S23 C2_2", "k_seed0")
	if old.Box().Width() != 32 || old.Box().Height() != 31 || usual.Box().Width() != 31 || usual.Box().Height() != 32 {
		t.Errorf("boxes %v and %v", old.Box(), usual.Box())
	}
}
