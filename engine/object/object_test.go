package object_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lifezoo/engine/object"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
	"lifezoo/internal/naive"
)

var life = rule.Universe{Rule: rule.Life}

const pulsar = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"

func decode(t *testing.T, r rule.Rule, code string) *object.Object {
	t.Helper()
	o, err := object.Decode(r, code)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func codes(objects []*object.Object) string {
	var all []string
	for _, o := range objects {
		all = append(all, o.Code)
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func TestStepAgreesWithReference(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 600 {
		g := rule.Grid{Width: 1 + random.IntN(12), Height: 1 + random.IntN(12), Wrap: i%3 == 0}
		p := naive.Soup(random, g.Box(), random.Float64())
		if i%3 == 1 {
			g = rule.Grid{}
		}
		if u := (rule.Universe{Rule: naive.Rule(random), Grid: g}); !object.Step(u, p).Equal(naive.Run(u, p, 1)) {
			t.Fatalf("%v: %v", u, p)
		}
	}
}

// The figures are LifeWiki's.
func TestPublishedStats(t *testing.T) {
	for code, want := range map[string]object.Stats{
		"xs4_33":       {Mod: 1, Symmetry: "D8_4", Width: 2, Height: 2, MinPopulation: 4, MaxPopulation: 4},
		"xp2_7":        {1, 4, 0.8, 0.8, "D4_+1", 3, 3, 3, 3},
		"xp2_7e":       {2, 8, 0.8, 0.8, "C2_4", 4, 4, 6, 6},
		"xp2_318c":     {2, 2, 0.25, 0.25, "D4_x4", 4, 4, 6, 8},
		pulsar:         {3, 42.67, 0.73, 0.73, "D8_1", 15, 15, 48, 72},
		"xp15_4r4z4r4": {15, 22.4, 1, 1, "D4_+2", 9, 16, 12, 40},
		"xq4_153":      {2, 4, 1, 0, "C1", 3, 3, 5, 5},
	} {
		got := decode(t, rule.Life, code).Stats()
		for _, figure := range []*float64{&got.Heat, &got.Volatility, &got.StrictVolatility} {
			*figure = math.Round(*figure*100) / 100
		}
		if got != want {
			t.Errorf("%s: %+v, want %+v", code, got, want)
		}
	}
	for code, want := range map[string]string{"xq4_153": "c/4 diagonal", "xq4_6frc": "c/2 orthogonal", "xp2_7": ""} {
		if got := decode(t, rule.Life, code).Speed(); got != want {
			t.Errorf("%s: speed %q", code, got)
		}
	}
}

func TestStrictVolatilityCountsOnlyTheFullPeriod(t *testing.T) {
	both := decode(t, rule.Life, pulsar).Cells.Union(pattern.FromRows("ooo").Shift(pattern.Cell{X: 30}))
	if s := object.Find(life, both, 6).Stats(); s.Mod != 6 || s.Volatility == 0 || s.StrictVolatility != 0 {
		t.Errorf("a pulsar beside a blinker: %+v", s)
	}
}

func TestParting(t *testing.T) {
	for _, c := range []struct{ code, want string }{
		{"xs8_rr", "xs4_33 xs4_33"},
		{"xs6_39c", "xs6_39c"},
		{pulsar, pulsar},
		{"xs18_3pq3qp3", "xs14_3123qp3 xs4_33"},
		{"xq4_27dee6z4eb776", "xq4_27dee6z4eb776"},
	} {
		o := decode(t, rule.Life, c.code)
		if got := codes(object.Part(o.Universe, o.Cells, o.Period)); got != c.want {
			t.Errorf("%s parts into %s, want %s", c.code, got, c.want)
		}
	}
}

// ashOf runs a random grid into its cycle, if that is short.
func ashOf(random *rand.Rand, u rule.Universe) *object.Object {
	p := naive.Soup(random, u.Grid.Box(), 0.4)
	for range 150 {
		p = object.Step(u, p)
	}
	return object.Cycle(u, p, 150)
}

func TestCodesIgnorePhaseOrientationAndPlace(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	// The last two leave dense ash, in which an island often has a choice of partners.
	rules := []string{"B3/S23", "B3/S23", "B36/S23", "B2-a/S12", "B3/S1234"}
	needGrid := 0
	for i := range 1000 {
		g := rule.Grid{Width: 2 + random.IntN(9), Height: 2 + random.IntN(9), Wrap: random.IntN(2) == 0}
		u := rule.Universe{Rule: rule.MustParse(rules[i%len(rules)]), Grid: g}
		ash := ashOf(random, u)
		if ash == nil {
			continue
		}
		objects := object.Part(u, ash.Cells, ash.Period)

		turn := pattern.Transform(random.IntN(8))
		box := g.Box().Transform(turn)
		turned := rule.Universe{Rule: u.Rule, Grid: rule.Grid{Width: box.Width(), Height: box.Height(), Wrap: g.Wrap}}
		moved := naive.Run(u, ash.Cells, random.IntN(ash.Period)).Transform(turn).Shift(box.Min.Times(-1))
		if g.Wrap {
			moved = moved.Shift(pattern.Cell{X: random.IntN(9), Y: random.IntN(9)}).Map(turned.Grid.Fold)
		}
		if got := codes(object.Part(turned, moved, ash.Period)); got != codes(objects) {
			t.Fatalf("%v %q is %s, but moved it is %s", u, ash.Cells.Rows(g.Box()), codes(objects), got)
		}
		for _, o := range objects {
			again := decode(t, u.Rule, o.Code)
			if again.Code != o.Code || object.Find(again.Universe, again.Cells, again.Period).Code != o.Code {
				t.Fatalf("%s is not rebuilt from its code", o.Code)
			}
			if o.Universe.Grid.Bounded() {
				needGrid++
			}
			if (o.Code[0] == 'x') == o.Universe.Grid.Bounded() {
				t.Fatalf("%s in %v", o.Code, o.Universe)
			}
		}
	}
	if needGrid < 100 {
		t.Errorf("only %d objects needed their grid", needGrid)
	}
}

func TestObjectsOfTheWalls(t *testing.T) {
	u := rule.Universe{Rule: rule.Life, Grid: rule.Grid{Width: 8, Height: 8}}
	three := object.Find(u, pattern.FromRows("..o", ".o.o", "..o", ".o", ".o", "o", "o.o", ".oo"), 99)
	turning := object.Find(u, pattern.FromRows("....o", "....oo", "......o", "....oo", "....o"), 99)
	if !strings.HasPrefix(three.Code, "wp3_8x8_") || !strings.HasPrefix(turning.Code, "wp32_8x8_") || turning.Stats().Mod != 8 {
		t.Errorf("%s, and %s of mod %d", three.Code, turning.Code, turning.Stats().Mod)
	}
	// A table needs something across its top, and a wall will do, wherever it stands along it.
	table := pattern.FromRows("oooo", "o..o")
	for x := range 5 {
		if o := object.Find(u, table.Shift(pattern.Cell{X: x}), 1); o.Code != "ws6_8x8_w_f9" {
			t.Errorf("at %d the table is %s", x, o.Code)
		}
	}
	if o := object.Find(u, pattern.FromRows("oo", "oo"), 1); o.Code != "xs4_33" {
		t.Errorf("a block in the corner is %s", o.Code)
	}
}

func TestGlidersOnATorusAreGliders(t *testing.T) {
	u := rule.Universe{Rule: rule.Life, Grid: rule.Grid{Width: 16, Height: 16, Wrap: true}}
	glider := pattern.FromRows(".o", "..o", "ooo").Shift(pattern.Cell{X: 7, Y: 6})
	// These two change places half way round, so together they repeat sooner than either.
	pair := glider.Union(glider.Shift(pattern.Cell{X: 8, Y: 8})).Map(u.Grid.Fold)
	if got := codes(object.Part(u, pair, 32)); got != "xq4_153 xq4_153" {
		t.Error(got)
	}
}

func TestFalseCodesAreRefused(t *testing.T) {
	for _, code := range []string{
		"", "block", "xs4_", "xs5_33", "xp2_33", "xp4_7", "xq2_7", "xp4_153", "xs04_33", "xs4_33y", "xs4_3_3", "xs4_0",
		"XS4_33", "ws4_33", "ws4_8x8_33", "ts4_8x8_n_33", "ws4_1x1_n_33", "ov_p46", "zz_LINEAR", "methuselah_25k",
	} {
		if _, err := object.Summarise(rule.Life, code); err == nil {
			t.Errorf("%q was accepted", code)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"xs4_33", "xq4_153", "xp2_w7z0", "ts8_4x4_f0f", "ws6_8x8_n_3113", "yl144_1_16_af", "xs8_33yzyz33"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, code string) {
		if object.PeriodOf(code) > 100 {
			return
		}
		if o, err := object.Decode(rule.Life, code); err == nil && decode(t, rule.Life, o.Code).Code != o.Code {
			t.Fatalf("%s gives %s, which is not canonical", code, o.Code)
		}
	})
}
