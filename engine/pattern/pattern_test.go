package pattern_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"lifezoo/engine/pattern"
	"lifezoo/internal/naive"
)

var area = pattern.Cell{X: -3, Y: 2}.Box().Grow(9)

func TestSetOperations(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		p, q := naive.Soup(random, area, random.Float64()), naive.Soup(random, area, random.Float64())
		union, both, one := p.Union(q), p.Intersect(q), p.Xor(q)
		for c := range area.Cells() {
			a, b := slices.Contains(p, c), slices.Contains(q, c)
			if union.Has(c) != (a || b) || both.Has(c) != (a && b) || one.Has(c) != (a != b) {
				t.Fatalf("wrong at %v", c)
			}
		}
		if !pattern.FromRows(p.Rows(area)...).Shift(area.Min).Equal(p) {
			t.Fatal("a drawing did not read back")
		}
	}
}

func TestTransformsAreDistinctAndMoveBoxesAlong(t *testing.T) {
	p := pattern.FromRows("ooo", "o..").Shift(pattern.Cell{X: 5, Y: -9})
	var seen []pattern.Pattern
	for turn := range pattern.Transforms {
		image := p.Transform(turn)
		if image.Box() != p.Box().Transform(turn) || slices.ContainsFunc(seen, image.AtOrigin().Equal) {
			t.Errorf("transform %d gives %v", turn, image)
		}
		seen = append(seen, image.AtOrigin())
	}
}

func TestNearLinksExactlyTheCellsInReach(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		p, reach := naive.Soup(random, area, 0.08), 1+random.IntN(3)
		want := pattern.NewGroups(len(p))
		for i, a := range p {
			for j, b := range p {
				if a.Box().Grow(reach).Has(b) {
					want.Join(int32(i), int32(j))
				}
			}
		}
		if !slices.EqualFunc(p.Near(reach).Split(p), want.Split(p), pattern.Pattern.Equal) {
			t.Fatalf("reach %d: %v", reach, p)
		}
	}
}
