package soup

import (
	"math/bits"
	"slices"
	"strings"

	"lifezoo/engine/census"
	"lifezoo/engine/pattern"
)

// motion is a transform about a cell, an edge or a corner.
type motion struct {
	turn  pattern.Transform
	shift pattern.Cell
}

func move(t pattern.Transform, x, y int) motion { return motion{t, pattern.Cell{X: x, Y: y}} }

func (m motion) apply(c pattern.Cell) pattern.Cell { return m.turn.Apply(c).Add(m.shift) }

// then returns m followed by n.
func (m motion) then(n motion) motion {
	both := motion{shift: n.apply(m.shift)}
	for probe := (pattern.Cell{X: 1, Y: 2}); both.apply(probe) != n.apply(m.apply(probe)); {
		both.turn++
	}
	return both
}

// generators are the maps that each symmetry is closed under.
var generators = map[census.Symmetry][]motion{
	"C2_1":  {move(pattern.HalfTurn, 0, 0)},
	"C2_2":  {move(pattern.HalfTurn, 0, -1)},
	"C2_4":  {move(pattern.HalfTurn, -1, -1)},
	"C4_1":  {move(pattern.TurnLeft, 0, 0)},
	"C4_4":  {move(pattern.TurnLeft, 0, -1)},
	"D2_+1": {move(pattern.FlipY, 0, 0)},
	"D2_+2": {move(pattern.FlipY, 0, -1)},
	"D2_x":  {move(pattern.Transpose, 0, 0)},
	"D4_+1": {move(pattern.FlipY, 0, 0), move(pattern.FlipX, 0, 0)},
	"D4_+2": {move(pattern.FlipY, 0, 0), move(pattern.FlipX, -1, 0)},
	"D4_+4": {move(pattern.FlipY, 0, -1), move(pattern.FlipX, -1, 0)},
	"D4_x1": {move(pattern.Transpose, 0, 0), move(pattern.AntiDiagonal, 0, 0)},
	"D4_x4": {move(pattern.Transpose, 0, 0), move(pattern.AntiDiagonal, -1, -1)},
	"D8_1":  {move(pattern.Transpose, 0, 0), move(pattern.TurnLeft, 0, 0)},
	"D8_4":  {move(pattern.Transpose, 0, 0), move(pattern.TurnLeft, 0, -1)},
}

// lowerHalf is where two diagonal mirrors put the cells below the diagonal,
// to fill the quadrants that the upper half leaves empty.
var lowerHalf = map[census.Symmetry]motion{
	"D4_x1": move(pattern.TurnLeft, 0, 0),
	"D4_x4": move(pattern.TurnLeft, 0, -1),
}

// image is one copy in the soup of the random cells, or of half of them.
type image struct {
	motion
	half int // 1 for the cells with x ≥ y, −1 for x ≤ y, 0 for all
}

func imagesOf(s census.Symmetry, seed string) []image {
	maps := generators[s]
	if s == "C2_2" && strings.HasPrefix(seed, "l_") {
		maps = []motion{move(pattern.HalfTurn, -1, 0)} // as Catagolue does
	}
	images := []image{{}}
	if s.Diagonal() {
		images[0].half = 1
	}
	if lower, ok := lowerHalf[s]; ok {
		images = append(images, image{lower, -1})
	}
	for i := 0; i < len(images); i++ {
		for _, m := range maps {
			if next := (image{images[i].then(m), images[i].half}); !slices.Contains(images, next) {
				images = append(images, next)
			}
		}
	}
	return images
}

// repeat draws every image of m.start into m.soup.
func (m *Maker) repeat() {
	var box pattern.Box
	for _, im := range m.images {
		box = box.Union(m.random.Transform(im.turn).Shift(im.shift))
	}
	m.soup.Reset(box)
	words := m.soup.Words
	bitOf := func(c pattern.Cell) int { return c.Y*m.soup.Stride*64 + c.X }
	for _, im := range m.images {
		origin := bitOf(im.shift.Sub(box.Min))
		right, down := bitOf(im.turn.Apply(pattern.Cell{X: 1})), bitOf(im.turn.Apply(pattern.Cell{Y: 1}))
		for i, word := range m.start.Words {
			left, y := i%m.start.Stride*64, i/m.start.Stride
			if im.half > 0 {
				word &^= 1<<max(0, y-left) - 1
			} else if im.half < 0 {
				word &= 1<<max(0, y+1-left) - 1
			}
			for start := origin + left*right + y*down; word != 0; word &= word - 1 {
				bit := start + bits.TrailingZeros64(word)*right
				words[bit>>6] |= 1 << (bit & 63)
			}
		}
	}
}
