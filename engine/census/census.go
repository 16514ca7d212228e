// Package census is what a search and a catalogue have in common: which
// soups are searched, and the tally of what they left.
package census

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"lifezoo/engine/rule"
)

// Catagolue's soups are 16x16 and half full.
const (
	standardSide    = 16
	standardDensity = 0.5
)

// MaxSplits is the greatest number of steps in a density sweep.
const MaxSplits = 10_000

// Census is one kind of soup. It fixes what every soup name leaves, so counts
// within one census add up. Values from Default, Parse and Normalise compare with ==.
type Census struct {
	rule.Universe
	Symmetry      Symmetry
	Width, Height int     // of the random cells, before the symmetry repeats them
	Density       float64 // 0 in a sweep
	Splits        int     // if not 0, a sweep: soup i has density (i mod (Splits+1)) / Splits
	Limits        Limits  // a zero field is the default: see SoupLimits
}

// Default is B3/S23 C1, the census Catagolue is known for.
func Default() Census {
	return Census{
		Universe: rule.Universe{Rule: rule.Life},
		Symmetry: C1, Width: standardSide, Height: standardSide, Density: standardDensity,
	}
}

// Normalise checks c and returns its one canonical value. A zero Symmetry
// means C1, and a zero size the whole grid or the symmetry's own size.
func (c Census) Normalise() (Census, error) {
	var err error
	if c.Symmetry, err = ParseSymmetry(string(cmp.Or(c.Symmetry, C1))); err != nil {
		return c, err
	}
	if c.Width == 0 && c.Height == 0 {
		c.Width, c.Height = c.defaultSize()
	}
	if c.Splits != 0 || c.Density == 0 { // also turns −0 into 0
		c.Density = 0
	}
	if err := c.check(); err != nil {
		return c, err
	}
	defaults := c.defaultLimits()
	if c.Limits.Generations == defaults.Generations {
		c.Limits.Generations = 0
	}
	if c.Limits.Population == defaults.Population {
		c.Limits.Population = 0
	}
	return c, nil
}

func (c Census) check() error {
	width, height := c.Symmetry.Size()
	g := c.Grid
	switch {
	case c.Rule == rule.Rule{}:
		return errors.New("a census needs a rule")
	case !(c.Density >= 0 && c.Density <= 1):
		return fmt.Errorf("density %v is not from 0 to 1", c.Density)
	case c.Splits < 0 || c.Splits > MaxSplits:
		return fmt.Errorf("a sweep takes from 1 to %d splits, not %d", MaxSplits, c.Splits)
	case min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > rule.MaxSide:
		return fmt.Errorf("a soup of %dx%d is not supported: each side must be from 1 to %d", c.Width, c.Height, rule.MaxSide)
	case g.Bounded() && c.Symmetry != C1:
		return fmt.Errorf("symmetry %s needs the unbounded plane: a bounded grid takes only C1", c.Symmetry)
	case g.Bounded() && (c.Width > g.Width || c.Height > g.Height):
		return fmt.Errorf("a soup of %dx%d does not fit a grid of %dx%d", c.Width, c.Height, g.Width, g.Height)
	case width != height && (c.Width != width || c.Height != height):
		return fmt.Errorf("symmetry %s is itself a size: use C1 for a soup of %dx%d", c.Symmetry, c.Width, c.Height)
	case c.Symmetry.Diagonal() && c.Width != c.Height:
		return fmt.Errorf("symmetry %s needs a square soup, not %dx%d", c.Symmetry, c.Width, c.Height)
	}
	return c.Limits.check()
}

func (c Census) defaultSize() (width, height int) {
	if c.Grid.Bounded() {
		return c.Grid.Width, c.Grid.Height
	}
	return c.Symmetry.Size()
}

// DefaultSize reports whether the soup has the size it gets when none is given.
func (c Census) DefaultSize() bool {
	width, height := c.defaultSize()
	return c.Width == width && c.Height == height
}

// DefaultDensity reports whether the soups are half full.
func (c Census) DefaultDensity() bool { return c.Density == standardDensity }

// Standard reports whether c's soups are Catagolue's.
func (c Census) Standard() bool { return !c.Grid.Bounded() && c.DefaultSize() && c.DefaultDensity() }

// DensityOf returns the density of the soup with the given index.
func (c Census) DensityOf(index uint64) float64 {
	if c.Splits == 0 {
		return c.Density
	}
	return float64(index%uint64(c.Splits+1)) / float64(c.Splits)
}

// String returns the canonical name, which leaves out defaults: "B3/S23 C1",
// "B3/S23:P8,8 C1 density=0.3". Catalogues and hauls store it.
func (c Census) String() string {
	text := c.Universe.String() + " " + string(c.Symmetry)
	if !c.DefaultSize() {
		text += fmt.Sprintf(" size=%dx%d", c.Width, c.Height)
	}
	if c.Splits != 0 {
		text += fmt.Sprintf(" splits=%d", c.Splits)
	} else if !c.DefaultDensity() {
		text += " density=" + strconv.FormatFloat(c.Density, 'g', -1, 64)
	}
	if c.Limits.Generations != 0 {
		text += fmt.Sprintf(" max-generations=%d", c.Limits.Generations)
	}
	if c.Limits.Population != 0 {
		text += fmt.Sprintf(" max-population=%d", c.Limits.Population)
	}
	return text
}

// Parse reads what String writes.
func Parse(text string) (Census, error) {
	words := strings.Fields(text)
	if len(words) < 2 {
		return Census{}, fmt.Errorf("census %.80q lacks a rule or a symmetry", text)
	}
	u, err := rule.ParseUniverse(words[0])
	if err != nil {
		return Census{}, err
	}
	c := Census{Universe: u, Symmetry: Symmetry(words[1]), Density: standardDensity}
	for _, word := range words[2:] {
		if err := c.set(word); err != nil {
			return Census{}, fmt.Errorf("census %.80q: cannot read %.40q", text, word)
		}
	}
	return c.Normalise()
}

func (c *Census) set(word string) (err error) {
	switch key, value, _ := strings.Cut(word, "="); key {
	case "size":
		_, err = fmt.Sscanf(value+"\n", "%dx%d\n", &c.Width, &c.Height)
	case "density":
		c.Density, err = strconv.ParseFloat(value, 64)
	case "splits":
		c.Splits, err = strconv.Atoi(value)
	case "max-generations":
		c.Limits.Generations, err = strconv.Atoi(value)
	case "max-population":
		c.Limits.Population, err = strconv.Atoi(value)
	default:
		err = errors.ErrUnsupported
	}
	return err
}
