package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"lifezoo/catalog"
	"lifezoo/catalog/names"
	"lifezoo/internal/gallery"
	"lifezoo/internal/picture"
	"lifezoo/internal/safetext"
)

// phasesHeight is the most lines that show gives to the phases.
const phasesHeight = 100

type showOptions struct {
	census censusFlags
	format string
	play   bool
}

func showCommand(e *env) *cli.Command {
	var o showOptions
	return &cli.Command{
		Name: "show", Category: keeping, ArgsUsage: "OBJECT",
		Usage: "draw one object and say all that is known of it",
		Description: "OBJECT is a code or a name, and need not be in the catalogue. Shows its phases, its statistics, " +
			"its count and rarity in each census, and the commands that replay its soups. " +
			"In colour, cells that are always alive are blue and those that change are orange.",
		UsageText: "lifezoo show xp2_7\nlifezoo show pulsar --play\nlifezoo show xs4_33 --rule HighLife --format json",
		Flags: append([]cli.Flag{
			boolFlag("play", "animate it first, until q or Ctrl-C", &o.play),
			formatFlag(&o.format, formatTable, formatJSON),
		}, o.census.flags("rule")...),
		Action: func(c *cli.Context) error { return e.show(o, c.Args().Slice()) },
	}
}

func (e *env) show(o showOptions, args []string) error {
	switch {
	case len(args) == 0:
		return usagef("show needs an OBJECT: a code such as xp2_7, or a name such as blinker")
	case o.play && o.format != formatTable:
		return usagef("--play contradicts --format %s; give only one of them", o.format)
	}
	text := strings.Join(args, " ") // a name of several words needs no quotes
	entry, held, err := e.findObject(text, &o.census)
	if name, _, famous := names.Famous(text); famous && errors.As(err, new(unknownObjectError)) {
		return fmt.Errorf("%s does not repeat, so it is no object; try: %s", name, shellCommand("identify", name))
	} else if err != nil {
		return err
	}
	if o.format == formatJSON {
		record, err := newFullRecord(entry)
		if err != nil {
			return err
		}
		return writeJSON(e.stdout, record)
	}
	x, err := newExhibit(entry)
	if err != nil {
		return err
	}
	if o.play {
		if err := e.play(x); err != nil || e.ctx.Err() != nil {
			return err
		}
	}
	e.describe(x)
	if !held {
		e.printf("\nNot in the catalogue.\n")
	} else if err := e.printFinds(entry); err != nil {
		return err
	}
	if address := x.address(); address != "" && len(x.Code) <= longestCode {
		e.printf("\n%s\n", address)
	}
	return nil
}

// headline is the name and the code.
func (x exhibit) headline() string {
	return strings.TrimSpace(safetext.Line(x.CommonName()) + "  " + shortCode(x.Code))
}

func (e *env) describe(x exhibit) {
	width := e.stdout.width()
	what := x.what() + " in " + x.universe.String()
	if x.periodic == nil && len(x.cells) > 0 {
		what += ", drawn at its start"
	}
	e.printf("%s\n%s\n", e.stdout.styled(bold, wrap(x.headline(), width)), wrap(what, width))
	if phases := picture.Text(x.figure(picture.MaxPanels), e.screen(width, phasesHeight)); phases != "" {
		e.printf("\n%s", phases)
	}

	facts := x.facts()
	others := slices.Concat(x.Aliases, []string{names.Of(x.Rule, x.Code)}, names.Aliases(x.Rule, x.Code))
	others = slices.DeleteFunc(others, func(name string) bool { return name == "" || name == x.CommonName() })
	facts = append(facts, []gallery.Fact{
		{"Also called", strings.Join(others, ", ")}, {"Tags", strings.Join(x.Tags, ", ")}, {"Note", x.Note},
	}...)
	if !x.Added.IsZero() {
		facts = append(facts, gallery.Fact{"Added by hand", localTime(x.Added)})
	}
	if len(x.Counts) > 0 {
		facts = append(facts, gallery.Fact{"First seen", localTime(x.FirstSeen)}, gallery.Fact{"Last seen", localTime(x.LastSeen)})
	}
	const indent = len("Strict volatility  ")
	before := "\n"
	for _, fact := range facts {
		if value := wrap(safetext.Lines(fact[1]), width-indent); value != "" {
			e.printf("%s%-*s%s\n", before, indent, fact[0], strings.ReplaceAll(value, "\n", "\n"+strings.Repeat(" ", indent)))
			before = ""
		}
	}
}

// screen is the room for a picture on stdout.
func (e *env) screen(width, height int) picture.Screen {
	return picture.Screen{Width: width, Height: height, Colour: e.stdout.colour()}
}

func (e *env) printFinds(entry *catalog.Object) error {
	if len(entry.Counts) == 0 {
		return nil
	}
	soups, err := e.soupsSearched()
	if err != nil {
		return err
	}
	counts := slices.SortedStableFunc(slices.Values(entry.Counts), func(a, b catalog.Count) int { return cmp.Compare(b.Count, a.Count) })
	t := newTable(textColumn("Census"), numberColumn("Count"), numberColumn("Soups"), numberColumn("Rarity"))
	for _, c := range counts {
		t.add(c.Census.String(), c.Count, soups[c.Census], rarityText(c.Count, soups[c.Census]))
	}
	e.printf("\n")
	if err := e.printTable(t); err != nil {
		return err
	}

	replay := func(s catalog.Sighting) string {
		return "  " + safetext.Line(replayCommand(s.Census, s.Soup.String())) + "\n"
	}
	if entry.First.Soup != (catalog.Soup{}) {
		e.printf("\nFirst soup\n%s", replay(entry.First))
	}
	// Each census gets its share of ten lines, and at least one.
	var samples []string
	all := 0
	for _, c := range counts {
		all += len(c.Samples)
		for _, soup := range c.Samples[:min(len(c.Samples), max(1, 10/len(counts)))] {
			samples = append(samples, replay(catalog.Sighting{Census: c.Census, Soup: soup}))
		}
	}
	if len(samples) < all {
		e.printf("\nSample soups (%d of %d; --format json has all)\n%s", len(samples), all, strings.Join(samples, ""))
	} else if all > 1 || all == 1 && samples[0] != replay(entry.First) {
		e.printf("\nSample soups\n%s", strings.Join(samples, ""))
	}
	return nil
}
