package names

import (
	"slices"
	"strings"

	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// famous holds rows of a drawing, with a space between its rows, the name to
// show, and other names in use.
var famous = [][]string{
	{".oo oo .o", "R-pentomino", "F-pentomino"},
	{".o ...o oo..ooo", "acorn"},
	{"......o oo .o...ooo", "diehard"},
	{"o.oo ooo .o", "B-heptomino"},
	{"ooo o.o o.o", "pi-heptomino", "pi"},
	{"o o.o ooo ..o", "Herschel"},
	{"..oo ooo .o", "century"},
	{"ooo . .o .o .o", "thunderbird"},
	{"o...ooo ooo..o .o", "rabbits"},
	{"o.....o ..o...o ..o..o.o .o.o", "bunnies"},
	{".o.o o .o..o ...ooo", "switch engine"},
	{`........................o
	  ......................o.o
	  ............oo......oo............oo
	  ...........o...o....oo............oo
	  oo........o.....o...oo
	  oo........o...o.oo....o.o
	  ..........o.....o.......o
	  ...........o...o
	  ............oo`, "Gosper glider gun", "Gosper gun", "glider gun"},
}

// starts holds a small pattern that turns into each growth object, whose code holds no cells.
var starts = map[string]string{
	blockLayer:     "......o ....o.oo ....o.o ....o ..o o.o",
	gliderProducer: ".o...........oo o.o....o......o .......o....o ..o..o...o..o ..oo......o ...o",
}

func drawn(drawing string) pattern.Pattern { return pattern.FromRows(strings.Fields(drawing)...) }

// Famous looks up a pattern of Life that has a name but no code, such as the
// acorn. It returns the name as it is usually written, and the cells.
func Famous(name string) (string, pattern.Pattern, bool) {
	key := Key(name)
	for _, row := range famous {
		if slices.ContainsFunc(row[1:], func(n string) bool { return Key(n) == key }) {
			return row[1], drawn(row[0]), true
		}
	}
	return "", nil, false
}

// FamousNames lists every name that Famous knows.
func FamousNames() []string { return namesIn(famous) }

// Start returns a small pattern that becomes the growth object with this code,
// so that it can be drawn and exported. Only Life's two switch engines have one.
func Start(r rule.Rule, code string) (pattern.Pattern, bool) {
	drawing, ok := starts[code]
	if !ok || r != rule.Life {
		return nil, false
	}
	return drawn(drawing), true
}
