package engine_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"lifezoo/engine"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
	"lifezoo/internal/naive"
)

func trials(full int) int {
	if testing.Short() {
		return full / 6
	}
	return full
}

// agree runs p in every kernel, in uneven steps, beside the reference.
func agree(t *testing.T, random *rand.Rand, u rule.Universe, p pattern.Pattern, generations int) {
	t.Helper()
	var worlds []*engine.World
	for _, k := range engine.Kernels() {
		w := engine.New(k, u)
		w.Load(p)
		worlds = append(worlds, w)
	}
	start, series := p, []int{len(p)}
	for done := 0; done < generations; {
		n := 1 + random.IntN(min(40, generations))
		for range n {
			p = naive.Run(u, p, 1)
			series = append(series, len(p))
		}
		done += n
		for i, w := range worlds {
			w.Run(n)
			if !w.Cells().Equal(p) || w.Population() != len(p) || w.Generation() != done {
				t.Fatalf("%v, kernel %v: wrong at generation %d", u, engine.Kernels()[i], done)
			}
		}
	}
	got := make([]int, len(series))
	if !worlds[0].Populations(got, start, func(int) bool { return true }) || !slices.Equal(got, series) {
		t.Fatalf("%v: wrong populations over %d generations", u, len(series))
	}
}

func TestPlaneAgreesWithReference(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range trials(60) {
		u := rule.Universe{Rule: naive.Rule(random)}
		// Soups far apart land anywhere in their tiles and pages, and one alone stays in the kernel.
		var p pattern.Pattern
		for range 1 + random.IntN(3) {
			corner := pattern.Cell{X: random.IntN(900) - 450, Y: random.IntN(900) - 450}
			p = p.Union(naive.Soup(random, corner.Box().Grow(2+random.IntN(9)), 0.2+0.5*random.Float64()))
		}
		generations := 16
		if u.Rule == rule.Life {
			generations = 400
		}
		agree(t, random, u, p, generations)
	}
}

func TestGridsAgreeWithReference(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	sides := []int{1, 2, 3, 4, 5, 7, 8, 9, 47, 48, 49, 52, 53, 55, 56, 57, 63, 64, 65, 105, 113, 127, 128, 129}
	for i := range trials(4 * len(sides)) {
		g := rule.Grid{Width: sides[i%len(sides)], Height: sides[random.IntN(len(sides)*2/3)], Wrap: random.IntN(2) == 0}
		if random.IntN(2) == 0 {
			g.Width, g.Height = g.Height, g.Width
		}
		agree(t, random, rule.Universe{Rule: naive.Rule(random), Grid: g}, naive.Soup(random, g.Box(), 0.4), 24)
	}
}

// Sleeping tiles must wake when a glider comes over a seam or a page's edge.
func TestGlidersCrossSleepingGrids(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	glider := pattern.FromRows(".o.", "..o", "ooo")
	for i := range trials(48) {
		g := rule.Grid{Width: 20 + random.IntN(500), Height: 20 + random.IntN(200), Wrap: i%4 != 0}
		p := glider.Transform(pattern.Transform(i % 8)).AtOrigin().Shift(pattern.Cell{X: random.IntN(g.Width - 3), Y: random.IntN(g.Height - 3)})
		agree(t, random, rule.Universe{Rule: rule.Life, Grid: g}, p, 1500)
	}
}

func TestBoardsAgreeWithReference(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for i := range trials(384) {
		g := rule.Grid{Width: 1 + i%8, Height: 1 + i/8%8, Wrap: random.IntN(2) == 0}
		u, generations := rule.Universe{Rule: naive.Rule(random), Grid: g}, 1+random.IntN(4)
		boards := make([]pattern.Board, 70, 2*engine.BoardBatch)
		var want []pattern.Pattern
		for i := range boards {
			p := naive.Soup(random, g.Box(), random.Float64())
			for _, c := range p {
				boards[i] |= 1 << (8*c.Y + c.X)
			}
			want = append(want, naive.Run(u, p, generations))
		}
		for _, k := range engine.Kernels() {
			got := append(make([]pattern.Board, 0, cap(boards)), boards...)
			engine.NewBoards(k, u).Run(got, generations)
			for i, board := range got {
				if !pattern.FromBoard(board).Equal(want[i]) {
					t.Fatalf("%v, kernel %v: board %#x became %#x", u, k, boards[i], board)
				}
			}
		}
	}
}

func TestEveryNeighbourhood(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for range trials(30) {
		// An odd pitch puts each block in odd and even rows, which Life's gates treat differently.
		var cells []pattern.Cell
		for n := range 2 * 512 {
			cells = pattern.AppendWord(cells, uint64(n/2), 3, pattern.Cell{X: n / 2 * 5, Y: n % 2 * 5})
		}
		u, p := rule.Universe{Rule: naive.Rule(random)}, pattern.New(cells)
		agree(t, random, u, p, 1)
	}
}

func TestPeriodIsFoundExactly(t *testing.T) {
	pentadecathlon := pattern.FromRows("..o....o..", "oo.oooo.oo", "..o....o..")
	w := engine.New(engine.Kernel{}, rule.Universe{Rule: rule.Life})
	w.Load(pentadecathlon)
	w.Run(1000)
	if period, _ := w.Period(); period != 60 {
		t.Errorf("a pentadecathlon repeats after %d generations of whole rounds", period)
	}
	w.Run(15 * 1_000_000_000)
	if !w.Cells().Equal(naive.Run(rule.Universe{Rule: rule.Life}, pentadecathlon, 1000%15)) {
		t.Error("skipping whole periods changed the phase")
	}
	// A ship going straight down changes the same columns in every round.
	w.Load(pattern.FromRows(".o..o", "o....", "o...o", "oooo.").Transform(pattern.Transpose))
	w.Run(10_000)
	if period, _ := w.Period(); period != 0 {
		t.Errorf("a ship was given period %d", period)
	}
}
