// Package naive is the reference that tests hold the engine against: a set of
// cells, stepped in the plainest way.
package naive

import (
	"math/rand/v2"
	"strconv"

	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// Run returns p after the given number of generations.
func Run(u rule.Universe, p pattern.Pattern, generations int) pattern.Pattern {
	for range generations {
		around := map[pattern.Cell]rule.Neighbourhood{}
		for _, c := range p {
			for bit := range 9 {
				centre := pattern.Cell{X: c.X + 1 - bit%3, Y: c.Y + 1 - bit/3}
				if u.Grid.Wrap {
					centre = u.Grid.Fold(centre)
				}
				around[centre] |= 1 << bit
			}
		}
		var next []pattern.Cell
		for c, n := range around {
			if u.Rule.Next(n) && (!u.Grid.Bounded() || u.Grid.Box().Has(c)) {
				next = append(next, c)
			}
		}
		p = pattern.New(next)
	}
	return p
}

// Soup fills a box at random.
func Soup(random *rand.Rand, box pattern.Box, density float64) (p pattern.Pattern) {
	for c := range box.Cells() {
		if random.Float64() < density {
			p = append(p, c)
		}
	}
	return p
}

// Rule returns Life, a random Life-like rule or a random isotropic one.
func Rule(random *rand.Rand) rule.Rule {
	family := random.IntN(3)
	if family == 0 {
		return rule.Life
	}
	letters := []string{"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"}
	half := func(least int) (text string) {
		for count := least; count <= 8; count++ {
			chosen := ""
			for _, letter := range letters[min(count, 8-count)] {
				if family == 2 && random.IntN(2) == 0 {
					chosen += string(letter)
				}
			}
			if random.IntN(2) == 0 {
				text += strconv.Itoa(count) + chosen
			}
		}
		return text
	}
	return rule.MustParse("B" + half(1+random.IntN(3)) + "/S" + half(0))
}
