package ash_test

import (
	"flag"
	"maps"
	"testing"

	"lifezoo/engine"
	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/engine/rule"
	"lifezoo/search/ash"
	"lifezoo/search/soup"
)

var (
	soupsEach = flag.Int("soups", 200, "soups in each census of TestLiftingChangesNothing")
	seed      = flag.String("seed", "unlifted", "their seed")
)

func parse(t testing.TB, name string) census.Census {
	t.Helper()
	c, err := census.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// Each soup is run again with no ship lifted, until long after it was said to
// have settled, and its ash is then counted without the settler's short cuts.
func TestLiftingChangesNothing(t *testing.T) {
	names := []string{"B36/S23 C1", "B36/S23 D2_+1", "B3678/S34678 C1", "B3/S2-i34q C1", "B3/S2-i34q D4_+1", "B2-a/S12 C1", "B2-a/S12 C2_4"}
	for _, s := range census.Symmetries {
		names = append(names, "B3/S23 "+string(s))
	}
	soups := *soupsEach
	if testing.Short() {
		soups /= 20
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := parse(t, name)
			maker, settler := soup.NewMaker(c, *seed), ash.NewSettler(engine.Kernel{}, c.Universe, c.SoupLimits())
			plain := engine.New(engine.Kernel{}, c.Universe)
			unsettled, latest, largest := 0, 0, 0
			for index := range uint64(soups) {
				left, err := settler.Settle(t.Context(), maker.Bitmap(index))
				if err != nil {
					t.Fatal(err)
				}
				if !left.Settled {
					unsettled++
					continue
				}
				got := map[string]int{}
				for _, id := range left.Objects {
					got[settler.Code(id)]++
				}
				plain.LoadBitmap(maker.Bitmap(index))
				plain.Run(left.By + left.By/2 + 1000)
				if want := countPlainly(c.Universe, plain); !maps.Equal(got, want) {
					t.Errorf("soup %d leaves %v, but with no ship lifted %v", index, got, want)
				}
				latest, largest = max(latest, left.By), max(largest, plain.Population())
			}
			if unsettled > 2+soups/20 {
				t.Errorf("%d soups did not settle", unsettled)
			}
			t.Logf("%d soups, %d not settled; the latest settled by generation %d, the largest with %d cells", soups, unsettled, latest, largest)
		})
	}
}

// countPlainly parts the cells of a world whose ships are far from all else.
// If two are still passing each other, or a period is long, it waits and tries for longer.
func countPlainly(u rule.Universe, w *engine.World) (counts map[string]int) {
	reach := 12
	if !u.Rule.LifeLike() {
		reach = 32 // B3/S2-i34q's oscillator of period 160 throws sparks far
	}
tries:
	for generations := 64; generations <= 1<<18; generations *= 8 {
		counts = map[string]int{}
		cells := w.Cells()
		for _, cluster := range cells.Near(reach).Split(cells) {
			o := object.Cycle(u, cluster, generations)
			if o == nil {
				w.Run(1000)
				continue tries
			}
			for _, part := range object.Part(u, cluster, o.Period) {
				counts[part.Code]++
			}
		}
		return counts
	}
	return nil
}
