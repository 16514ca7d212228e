package engine_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"lifezoo/engine"
	"lifezoo/engine/patfile"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
	"lifezoo/internal/naive"
	"lifezoo/internal/testkit"
)

// The reference shares our reading of Hensel's letters, so only Golly can check that.
func TestRandomRulesEvolveAsInGolly(t *testing.T) {
	bgolly := testkit.Tool(t, "bgolly")
	random := rand.New(rand.NewPCG(6, 6))
	in, out := filepath.Join(t.TempDir(), "in.rle"), filepath.Join(t.TempDir(), "out.rle")
	for i := range trials(240) {
		g := rule.Grid{Width: 20 + random.IntN(60), Height: 20 + random.IntN(60), Wrap: i%4 == 0}
		start := patfile.File{Universe: rule.Universe{Rule: naive.Rule(random)}, Cells: naive.Soup(random, g.Box(), 0.5)}
		if i%2 == 0 {
			start.Universe.Grid = g
		}
		if err := os.WriteFile(in, []byte(start.RLE()), 0o600); err != nil {
			t.Fatal(err)
		}
		if text, err := exec.Command(bgolly, "-q", "-q", "-m", "6", "-i", "1", "-o", out, in).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, text)
		}
		w := engine.New(engine.Kernel{}, start.Universe)
		w.Load(start.Cells)
		w.Run(6)
		if theirs := readCells(t, out); !w.Cells().AtOrigin().Equal(theirs.AtOrigin()) {
			t.Errorf("%v: %d cells here and %d in Golly", start.Universe, w.Population(), len(theirs))
		}
	}
}

func readCells(t *testing.T, path string) pattern.Pattern {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	read, err := patfile.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return read.Cells
}
