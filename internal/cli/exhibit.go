package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"lifezoo/catalog"
	"lifezoo/catalog/names"
	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/engine/patfile"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
	"lifezoo/internal/gallery"
	"lifezoo/internal/picture"
	"lifezoo/internal/safetext"
)

// exportMark is a comment by which an export knows its own files.
const exportMark = "Exported by lifezoo"

// exhibit is a catalogue entry with its cells, ready to be shown or exported.
type exhibit struct {
	*catalog.Object
	universe rule.Universe
	periodic *object.Object  // nil for growth and unsettled soups
	cells    pattern.Pattern // for growth, a pattern that starts it, if one is known
}

func newExhibit(entry *catalog.Object) (exhibit, error) {
	o, err := object.Decode(entry.Rule, entry.Code)
	if errors.Is(err, object.ErrNoCells) {
		start, _ := names.Start(entry.Rule, entry.Code)
		return exhibit{Object: entry, universe: rule.Universe{Rule: entry.Rule}, cells: start}, nil
	} else if err != nil {
		return exhibit{}, err
	}
	return exhibit{entry, o.Universe, o, o.Cells}, nil
}

// noCells explains why x cannot be written as a pattern.
func (x exhibit) noCells() error {
	way := "it names a fate, not a pattern"
	if replay := x.replay(); replay != "" {
		way = "a soup that makes it is printed by: " + strings.Replace(replay, " soup ", " soup --format rle ", 1)
	}
	return fmt.Errorf("%s has no cells; %s", x.Code, way)
}

// replay returns the command that rebuilds the first soup, or "".
func (x exhibit) replay() string {
	if x.First.Soup == (catalog.Soup{}) {
		return ""
	}
	return replayCommand(x.First.Census, x.First.Soup.String())
}

// address returns the page on Catagolue, which has none for what needs a grid.
func (x exhibit) address() string {
	if x.NeedsGrid || x.Kind == object.Unsettled {
		return ""
	}
	return "https://catagolue.hatsya.com/object/" + x.Code + "/" + x.Rule.Slug()
}

// what says what x is: "oscillator of period 3", "c/4 diagonal spaceship".
func (x exhibit) what() string {
	switch x.Kind {
	case object.Still:
		return "still life"
	case object.Oscillator:
		return "oscillator of period " + grouped(x.Period)
	case object.Spaceship:
		return x.periodic.Speed() + " spaceship"
	case object.Growth:
		return "pattern that grows for ever"
	}
	return "soup that reached a limit before it settled"
}

// file returns x as a pattern file that carries its labels.
func (x exhibit) file() patfile.File {
	comments := []string{shortCode(x.Code), x.what(), x.Note}
	if len(x.Tags) > 0 {
		comments = append(comments, "Tags: "+strings.Join(x.Tags, ", "))
	}
	if replay := x.replay(); replay != "" {
		comments = append(comments, "First found by: "+replay)
	}
	comments = append(comments, exportMark)
	f := bareFile(x.universe, x.cells)
	f.Name, f.Comments = cmp.Or(x.CommonName(), shortCode(x.Code)), comments
	return f
}

func bareFile(u rule.Universe, cells pattern.Pattern) patfile.File {
	if !u.Grid.Bounded() {
		cells = cells.AtOrigin()
	}
	return patfile.File{Universe: u, Cells: cells}
}

// figure returns at most the first n phases, titled with the name and the code.
func (x exhibit) figure(n int) (f picture.Figure) {
	if x.periodic != nil {
		f = picture.OfObject(x.periodic, n)
	} else if len(x.cells) > 0 {
		f = picture.Snapshot(rule.Grid{}, x.cells)
	}
	f.Title, f.Caption = safetext.Line(x.CommonName()), shortCode(x.Code)
	if x.Rule != rule.Life {
		f.Caption = x.Rule.String() + " " + f.Caption
	}
	return f
}

// animation is figure for a moving picture, in which growth runs too.
func (e *env) animation(x exhibit) (picture.Figure, error) {
	f := x.figure(picture.MaxFrames)
	if x.periodic != nil || len(x.cells) == 0 {
		return f, nil
	}
	const generations = 1200 // long enough for a switch engine to lay its trail
	run, err := e.figure(rendering{File: x.file()}, generations)
	run.Title, run.Caption = f.Title, f.Caption
	return run, err
}

// facts lists the statistics that mean something for x's kind.
func (x exhibit) facts() (facts []gallery.Fact) {
	add := func(needed bool, name, value string) {
		if needed {
			facts = append(facts, gallery.Fact{name, value})
		}
	}
	add(x.Kind == object.Growth, "Growth period", grouped(x.Period))
	if x.periodic == nil {
		return facts
	}
	s := x.periodic.Stats()
	population := grouped(s.MinPopulation)
	if s.MaxPopulation > s.MinPopulation {
		population += " to " + grouped(s.MaxPopulation)
	}
	add(true, "Population", population)
	add(true, "Period", grouped(x.Period))
	add(x.Period > 1, "Mod", grouped(s.Mod))
	add(x.Kind == object.Spaceship, "Speed", x.periodic.Speed())
	add(x.Period > 1, "Heat", decimal(s.Heat, 2))
	add(x.Kind == object.Oscillator, "Volatility", fmt.Sprintf("%.2f", s.Volatility))
	add(x.Kind == object.Oscillator, "Strict volatility", fmt.Sprintf("%.2f", s.StrictVolatility))
	add(true, "Symmetry", string(s.Symmetry))
	add(true, "Box", fmt.Sprintf("%dx%d", s.Width, s.Height))
	add(x.NeedsGrid, "Needs", gridText(x.universe.Grid))
	return facts
}

// decimal writes v to at most the given number of places.
func decimal(v float64, places int) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(v, 'f', places, 64), "0"), ".")
}

func gridText(g rule.Grid) string {
	if g.Wrap {
		return fmt.Sprintf("the %dx%d torus", g.Width, g.Height)
	}
	return fmt.Sprintf("the walls of the %dx%d grid", g.Width, g.Height)
}

// soupsSearched returns the size of each census, against which rarity is measured.
func (e *env) soupsSearched() (map[census.Census]uint64, error) {
	stats, err := e.catalogue().Stats(e.ctx)
	soups := make(map[census.Census]uint64, len(stats.Censuses))
	for _, c := range stats.Censuses {
		soups[c.Census] = c.Soups
	}
	return soups, err
}
