package object_test

import (
	"encoding/csv"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"lifezoo/engine/object"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
	"lifezoo/internal/testkit"
)

func TestCatagolueCodesEncodeBack(t *testing.T) {
	file, err := os.Open(testkit.Reference(t, "catagolue/b3s23-C1-textcensus.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	codes := 0
	for i, row := range rows {
		code := row[0]
		if _, ok := object.KindOf(code); !ok {
			t.Fatalf("%s is not taken for a code", code)
		}
		if code[0] != 'x' {
			continue
		}
		if codes++; testing.Short() && i%20 != 0 {
			continue
		}
		o, err := object.Decode(rule.Life, code)
		if err != nil {
			t.Fatal(err)
		}
		phase := slices.Collect(o.Phases())[random.IntN(o.Period)]
		moved := phase.Transform(pattern.Transform(random.IntN(8))).Shift(pattern.Cell{X: random.IntN(99) - 50, Y: -7})
		if got := object.Find(o.Universe, moved, o.Period); o.Code != code || got.Code != code {
			t.Fatalf("%s came back as %s and %s", code, o.Code, got.Code)
		}
	}
	if codes != 110_207 {
		t.Errorf("checked %d codes", codes)
	}
}
