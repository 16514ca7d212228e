package object

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// Kind is what an object does in the long run.
type Kind string

// The kinds of object.
const (
	Still      Kind = "still"
	Oscillator Kind = "oscillator"
	Spaceship  Kind = "spaceship"
	Growth     Kind = "growth"
	Unsettled  Kind = "unsettled"
)

// Kinds lists them all. Catalogues store a kind by its place here.
var Kinds = []Kind{Still, Oscillator, Spaceship, Growth, Unsettled}

// UnsettledCode stands for a soup that reached a limit.
const UnsettledCode = "unsettled"

// ErrNoCells says that a code names a fate and holds no pattern.
var ErrNoCells = errors.New("growth and unsettled codes hold no cells")

var (
	growthCode = regexp.MustCompile(`^yl[1-9]\d{0,8}_\d+_\d+_[0-9a-f]+$`)
	gridPart   = regexp.MustCompile(`^([1-9]\d{0,3})x([1-9]\d{0,3})(?:_(ns?(?:we?)?|we?))?$`)
)

// code is a code taken apart:
//
//	xp2_7               on the plane
//	wp3_8x8_nw_2h4z01   needs the north and west walls of an 8x8 grid
//	ts8_8x8_11111111    needs an 8x8 torus
type code struct {
	kind   Kind
	number int // a still life's population, or else the period
	grid   rule.Grid
	body   string // the cells, in Wechsler's format
}

func parse(text string) (c code, ok bool) {
	prefix, _, _ := strings.Cut(text, "_")
	if text == UnsettledCode || len(prefix) < 3 || prefix == text {
		return code{kind: Unsettled}, text == UnsettledCode
	}
	number, err := strconv.Atoi(prefix[2:])
	if err != nil || prefix[2] < '1' {
		return c, false
	}
	last := strings.LastIndexByte(text, '_')
	c = code{number: number, body: text[last+1:]}
	switch prefix[:2] {
	case "yl":
		c.kind = Growth
		return c, growthCode.MatchString(text)
	case "xs", "ws", "ts":
		c.kind = Still
	case "xp", "wp", "tp":
		c.kind = Oscillator
	case "xq":
		c.kind = Spaceship
	default:
		return c, false
	}
	ok = c.body != "" && strings.Trim(c.body, digits) == ""
	if text[0] == 'x' || last == len(prefix) {
		return c, ok && text[0] == 'x' && last == len(prefix)
	}
	m := gridPart.FindStringSubmatch(text[len(prefix)+1 : last])
	if m == nil || (m[3] == "") != (text[0] == 't') {
		return c, false
	}
	width, _ := strconv.Atoi(m[1]) // the expression admits only small numbers
	height, _ := strconv.Atoi(m[2])
	c.grid, err = rule.NewGrid(width, height, text[0] == 't')
	return c, ok && err == nil
}

func (c code) period() int {
	if c.kind == Still {
		return 1
	}
	return c.number
}

// KindOf tells a code's kind by its form alone; ok is false if it is no code.
func KindOf(text string) (kind Kind, ok bool) {
	c, ok := parse(text)
	return c.kind, ok
}

// PeriodOf returns the period that a code claims.
func PeriodOf(text string) int {
	c, _ := parse(text)
	return c.period()
}

// Summary is what a catalogue indexes an object by.
type Summary struct {
	Kind       Kind
	Period     int // of the population's growth for Growth; 0 for Unsettled
	Population int // the least over all phases; 0 for Growth and Unsettled
	NeedsGrid  bool
}

// Summarise checks that a code's cells behave in r as the code says, and describes it.
func Summarise(r rule.Rule, text string) (Summary, error) {
	c, o, err := run(r, text)
	s := Summary{Kind: c.kind, Period: c.period(), NeedsGrid: c.grid.Bounded()}
	if errors.Is(err, ErrNoCells) {
		return s, nil
	} else if err != nil {
		return Summary{}, err
	}
	s.Population = len(o.Cells)
	for phase := range o.Phases() {
		s.Population = min(s.Population, len(phase))
	}
	return s, nil
}

// Decode rebuilds the object that a code names in r. Its Code is the
// canonical one even if text is not.
func Decode(r rule.Rule, text string) (*Object, error) {
	_, o, err := run(r, text)
	if err != nil {
		return nil, err
	}
	o.Code = o.canonical()
	if g := o.Universe.Grid; g.Bounded() {
		// An object spans the grid or is free to slide, except across one wall that it leans on.
		box, leans := o.Box(), o.leans()
		var slide pattern.Cell
		if leans&(westWall|eastWall) == 0 {
			slide.X = (g.Width - box.Max.X - box.Min.X) / 2
		}
		if leans&(northWall|southWall) == 0 {
			slide.Y = (g.Height - box.Max.Y - box.Min.Y) / 2
		}
		o.Cells = o.Cells.Shift(slide)
	}
	return o, nil
}

// run decodes a code's cells and evolves them for the period that it claims.
func run(r rule.Rule, text string) (code, *Object, error) {
	c, ok := parse(text)
	if ok && (c.kind == Growth || c.kind == Unsettled) {
		return c, nil, fmt.Errorf("%s: %w", text, ErrNoCells)
	}
	cells, sound := decode(c.body)
	if !ok || !sound {
		return c, nil, fmt.Errorf("%.80q is not an object's code", text)
	}
	var o *Object
	if inside(c.grid, cells.Box().Max.Sub(pattern.Cell{X: 1, Y: 1})) {
		o = cycle(rule.Universe{Rule: r, Grid: c.grid}, cells, c.period(), claimBudget+8*len(cells))
	}
	if o == nil || o.Period != c.period() || o.Kind() != c.kind || c.kind == Still && len(cells) != c.number {
		return c, nil, fmt.Errorf("the cells of %.80s do not behave in %s as its prefix says", text, r)
	}
	return c, o, nil
}

// claimBudget bounds the cells stepped to check a code, so that a made-up
// code with a vast period is refused in seconds.
const claimBudget = 200_000_000
