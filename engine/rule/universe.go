package rule

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"lifezoo/engine/pattern"
)

// MaxSide is the greatest width or height of a bounded grid.
const MaxSide = 8192

// Grid is the space that cells live in. The zero Grid is the unbounded plane.
// A bounded grid has the cells (0, 0) to (Width−1, Height−1).
type Grid struct {
	Width, Height int
	Wrap          bool // a torus, in place of dead walls
}

// NewGrid returns a bounded grid, or an error if it is empty or too large.
func NewGrid(width, height int, wrap bool) (Grid, error) {
	if min(width, height) < 1 || max(width, height) > MaxSide {
		return Grid{}, fmt.Errorf("a grid of %dx%d is not supported: each side must be from 1 to %d", width, height, MaxSide)
	}
	return Grid{width, height, wrap}, nil
}

// Bounded reports whether g has walls or wraps.
func (g Grid) Bounded() bool { return g.Width > 0 }

// Box returns the cells of a bounded grid.
func (g Grid) Box() pattern.Box { return pattern.Box{Max: pattern.Cell{X: g.Width, Y: g.Height}} }

// Fold returns the cell of a torus that the plane's cell c lies over.
func (g Grid) Fold(c pattern.Cell) pattern.Cell {
	return pattern.Cell{X: (c.X%g.Width + g.Width) % g.Width, Y: (c.Y%g.Height + g.Height) % g.Height}
}

// Rim returns the cells of p within depth of a torus's edge, each also
// repeated as far beyond the opposite edge.
func (g Grid) Rim(p pattern.Pattern, depth int) pattern.Pattern {
	var rim []pattern.Cell
	inner, outer := g.Box().Grow(-depth), g.Box().Grow(depth)
	for _, c := range p {
		for i := 0; i < 9 && !inner.Has(c); i++ {
			if image := c.Add(pattern.Cell{X: (i%3 - 1) * g.Width, Y: (i/3 - 1) * g.Height}); outer.Has(image) {
				rim = append(rim, image)
			}
		}
	}
	return pattern.New(rim)
}

// Universe is a rule and the grid it runs on.
type Universe struct {
	Rule Rule
	Grid Grid
}

// String returns Golly's name for u: "B3/S23", "B3/S23:P8,8" or "B3/S23:T8,8".
func (u Universe) String() string {
	switch g := u.Grid; {
	case g.Wrap:
		return fmt.Sprintf("%s:T%d,%d", u.Rule, g.Width, g.Height)
	case g.Bounded():
		return fmt.Sprintf("%s:P%d,%d", u.Rule, g.Width, g.Height)
	}
	return u.Rule.String()
}

var (
	plainGrid  = regexp.MustCompile(`^([PT])(\d{1,9})(?:,(\d{1,9}))?$`)
	topologies = map[string]string{"K": "a Klein bottle", "C": "a cross-surface", "S": "a sphere"}
)

// ParseUniverse reads a rule with an optional grid in Golly's notation.
func ParseUniverse(text string) (Universe, error) {
	name, suffix, bounded := strings.Cut(text, ":")
	r, err := Parse(name)
	if err != nil || !bounded {
		return Universe{Rule: r}, err
	}
	g, err := parseGrid(strings.ToUpper(strings.Join(strings.Fields(suffix), "")))
	return Universe{r, g}, err
}

func parseGrid(text string) (Grid, error) {
	refuse := func(what string) (Grid, error) {
		return Grid{}, fmt.Errorf("%s (%.40q) is not supported: use :Pw,h for walls or :Tw,h for a torus", what, ":"+text)
	}
	m := plainGrid.FindStringSubmatch(text)
	if m == nil {
		if name, ok := topologies[text[:min(1, len(text))]]; ok {
			return refuse(name)
		}
		if strings.HasPrefix(text, "T") && strings.ContainsAny(text, "+-") {
			return refuse("a shifted torus")
		}
		return refuse("this grid")
	}
	width, _ := strconv.Atoi(m[2]) // the expression admits only small numbers
	height := width
	if m[3] != "" {
		height, _ = strconv.Atoi(m[3])
	}
	if (width == 0) != (height == 0) {
		return refuse("an endless tube or strip")
	}
	return NewGrid(width, height, m[1] == "T")
}
