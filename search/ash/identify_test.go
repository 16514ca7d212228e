package ash_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"lifezoo/engine"
	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/engine/patfile"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
	"lifezoo/internal/naive"
	"lifezoo/internal/testkit"
	"lifezoo/search/ash"
	"lifezoo/search/soup"
)

var (
	life       = rule.Universe{Rule: rule.Life}
	glider     = pattern.FromRows(".o", "..o", "ooo")
	block      = pattern.FromRows("oo", "oo")
	rPentomino = pattern.FromRows(".oo", "oo", ".o")
	gosperGun  = pattern.FromRows(
		"........................o",
		"......................o.o",
		"............oo......oo............oo",
		"...........o...o....oo............oo",
		"oo........o.....o...oo",
		"oo........o...o.oo....o.o",
		"..........o.....o.......o",
		"...........o...o",
		"............oo")
)

func at(p pattern.Pattern, x, y int) pattern.Pattern { return p.Shift(pattern.Cell{X: x, Y: y}) }

func cellsOf(t *testing.T, code string) pattern.Pattern {
	t.Helper()
	o, err := object.Decode(rule.Life, code)
	if err != nil {
		t.Fatal(err)
	}
	return o.Cells
}

func identify(t *testing.T, u rule.Universe, p pattern.Pattern, limits census.Limits) ash.Fate {
	t.Helper()
	fate, err := ash.Identify(t.Context(), engine.Kernel{}, u, p, limits)
	if err != nil {
		t.Fatal(err)
	}
	return fate
}

func TestFates(t *testing.T) {
	copperhead := cellsOf(t, "xq10_o5995ozes88sezw33")
	eater := pattern.FromRows("oo", "o.o", "..o", "..oo")
	for name, c := range map[string]struct {
		cells pattern.Pattern
		want  string // lifespan, period, code, objects
	}{
		"nothing":     {nil, "0 0  []"},
		"R-pentomino": {rPentomino, "1103 0  [{xp2_7 4} {xq4_153 6} {xs4_33 8} {xs5_253 1} {xs6_356 1} {xs6_696 4} {xs7_2596 1}]"},
		"acorn":       {pattern.FromRows(".o", "...o", "oo..ooo"), "5206 0  [{xp2_7 41} {xq4_153 13} {xs4_33 34} {xs5_253 8} {xs6_25a4 2} {xs6_356 3} {xs6_696 30} {xs7_2596 5} {xs8_6996 2} {xs8_69ic 1}]"},
		"diehard":     {pattern.FromRows("......o", "oo", ".o...ooo"), "130 0  []"},
		"glider":      {glider, "0 4 xq4_153 [{xq4_153 1}]"},
		"bi-block":    {block.Union(at(block, 3, 0)), "0 1 xs8_rr [{xs4_33 2}]"},
		"copperhead":  {copperhead, "0 10 xq10_o5995ozes88sezw33 [{xq10_o5995ozes88sezw33 1}]"},
		"two ways":    {glider.Union(at(block, 30, 0)), "0 0  [{xq4_153 1} {xs4_33 1}]"},
		"far apart":   {block.Union(at(block, 1<<40, -1<<40)), "0 1  [{xs4_33 2}]"},
		// The glider is lifted, and must land again after 80,000 generations.
		"late meal": {glider.Union(at(eater, 20_000, 20_000)), "79990 0  [{xs7_178c 1}]"},
	} {
		fate := identify(t, life, c.cells, census.Limits{})
		if got := fmt.Sprint(fate.Lifespan, " ", fate.Period, " ", fate.Code, " ", fate.Objects); got != c.want || !fate.Settled {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func TestGunsGrowAndTwoOfThemCanRepeat(t *testing.T) {
	fate := identify(t, life, gosperGun, census.Limits{Generations: 8192})
	if fate.Settled || len(fate.Objects) != 1 || !strings.HasPrefix(fate.Objects[0].Code, "yl30_1_5_") {
		t.Errorf("a gun: %+v", fate)
	}
	// Where two streams meet and vanish, the whole is an oscillator.
	w := engine.New(engine.Kernel{}, life)
	for offset := range (pattern.Cell{X: 400}).Box().Grow(2).Cells() {
		w.Load(gosperGun.Union(gosperGun.Transform(pattern.FlipX).Shift(offset)))
		w.Run(3000)
		if period, _ := w.Period(); period == 60 && w.Population() > 300 {
			if fate := identify(t, life, w.Cells(), census.Limits{}); fate.Period != 30 {
				t.Errorf("two guns %v apart: %+v", offset, fate)
			}
			return
		}
	}
	t.Error("no two streams vanished")
}

// This puffer leaves oscillators of period 160, which would make a run to the limit very slow.
func TestAPufferWithRestlessDebrisIsKnownEarly(t *testing.T) {
	if testing.Short() {
		t.Skip("a slow rule for 16,384 generations")
	}
	c := parse(t, "B3/S2-i34q D4_+1")
	fate := identify(t, c.Universe, soup.NewMaker(c, "x").Bitmap(2145).Pattern(), c.SoupLimits())
	if fate.Generations != 16_384 || !strings.HasPrefix(fate.Objects[0].Code, "yl160_") {
		t.Errorf("%+v", fate)
	}
}

// Gliders fly about inside this ship, and lifting them must not hide it.
func TestAnEngineeredShip(t *testing.T) {
	testkit.Tool(t, "bgolly") // its package has the pattern
	file, err := os.Open("/usr/share/golly/Patterns/Life/Spaceships/Corder-lineship.rle")
	if err != nil || testing.Short() {
		t.Skip("needs Golly's patterns and a few seconds")
	}
	defer file.Close()
	read, err := patfile.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	ship := identify(t, life, read.Cells, census.Limits{})
	if ship.Period != 96 || !strings.HasPrefix(ship.Code, "xq96_") {
		t.Errorf("the lineship has period %d", ship.Period)
	}
	// With a spark beside it the whole does not repeat, and the ship must be found on the way.
	sparked := identify(t, life, read.Cells.Union(at(pattern.FromRows("o"), -5000, 0)), census.Limits{})
	if !sparked.Settled || sparked.Lifespan != 1 || !slices.Equal(sparked.Objects, ship.Objects) {
		t.Errorf("settled %v, lifespan %d, %d kinds of object", sparked.Settled, sparked.Lifespan, len(sparked.Objects))
	}
}

func TestLimitsGiveUnsettled(t *testing.T) {
	for _, limits := range []census.Limits{{Generations: 500}, {Population: 100}} {
		if fate := identify(t, life, rPentomino, limits); fate.Settled || fmt.Sprint(fate.Objects) != "[{unsettled 1}]" {
			t.Errorf("%+v: %+v", limits, fate)
		}
	}
}

func TestOscillatorsWithNoCommonPeriodInReach(t *testing.T) {
	var p pattern.Pattern
	for i, code := range []string{"xp15_4r4z4r4", "xp14_j9d0d9j", "xp8_gk2gb3z11"} {
		p = p.Union(at(cellsOf(t, code), 40*i, 0))
	}
	if fate := identify(t, life, p, census.Limits{Generations: 600}); !fate.Settled || fate.Period != 840 || len(fate.Objects) != 3 {
		t.Errorf("%+v", fate)
	}
}

func TestGliderCirclesATorus(t *testing.T) {
	u := rule.Universe{Rule: rule.Life, Grid: rule.Grid{Width: 130, Height: 100, Wrap: true}}
	if fate := identify(t, u, glider, census.Limits{}); fate.Code != "xq4_153" || fate.Period != 4 {
		t.Errorf("%+v", fate)
	}
}

func TestLifespansAreExact(t *testing.T) {
	for _, name := range []string{"B3/S23 C1", "B3/S23 C2_4", "B3678/S34678 C1", "B3/S23:T20,20 C1", "B3/S23:P8,8 C1"} {
		c := parse(t, name)
		maker, settler := soup.NewMaker(c, "span"), ash.NewSettler(engine.Kernel{}, c.Universe, c.SoupLimits())
		w := engine.New(engine.Kernel{}, c.Universe)
		for index := range uint64(12) {
			left, err := settler.Settle(t.Context(), maker.Bitmap(index))
			if err != nil {
				t.Fatal(err)
			}
			got, err := settler.Lifespan(t.Context(), maker.Bitmap(index), left)
			if err != nil {
				t.Fatal(err)
			}
			const period = 240 // a multiple of every period in this ash
			series := make([]int, got+1000)
			w.Populations(series, maker.Bitmap(index).Pattern(), func(int) bool { return true })
			want := len(series) - period
			for want > 0 && series[want-1] == series[want-1+period] {
				want--
			}
			if got != want {
				t.Errorf("%s soup %d: lifespan %d, want %d", name, index, got, want)
			}
		}
	}
}

func TestEvolveAgreesWithPlainStepping(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	w := engine.New(engine.Kernel{}, life)
	for range 12 {
		p, generations := naive.Soup(random, pattern.Cell{}.Box().Grow(10), 0.4), 65_536+random.IntN(999)
		w.Load(p)
		w.Run(generations)
		if got, err := ash.Evolve(t.Context(), engine.Kernel{}, life, p, generations); err != nil || !got.Equal(w.Cells()) {
			t.Fatalf("%v after %d generations: %v", p, generations, err)
		}
	}
	const far = 1_000_000_000_000
	if got, err := ash.Evolve(t.Context(), engine.Kernel{}, life, glider, 4*far); err != nil || !got.Equal(at(glider, far, far)) {
		t.Errorf("the glider became %v, %v", got, err)
	}
}

func TestSlowWorkStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ash.Evolve(ctx, engine.Kernel{}, life, gosperGun, 1<<50); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
