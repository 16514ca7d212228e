package cli

import (
	"cmp"
	"fmt"
	"slices"

	"lifezoo/catalog"
	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/engine/patfile"
	"lifezoo/internal/picture"
	"lifezoo/internal/safetext"
	"lifezoo/search/ash"
)

// limitFlags are the census flags that say when a pattern is given up.
var limitFlags = []string{"max-generations", "max-population"}

// report is what soup and identify tell about a pattern.
type report struct {
	patfile.File
	ash.Fate
	held map[string]*catalog.Object // those of Code and Objects that the catalogue has
}

// reportFate runs a pattern to its end and prints what it is or becomes.
func (e *env) reportFate(f patfile.File, title string, limits census.Limits, format string) error {
	fate, err := ash.Identify(e.ctx, e.kernel, f.Universe, f.Cells, limits)
	if err != nil {
		return err
	}
	r := report{File: f, Fate: fate}
	codes := mapped(fate.Objects, func(c ash.Count) string { return c.Code })
	if fate.Code != "" && !slices.Contains(codes, fate.Code) {
		codes = append(codes, fate.Code)
	}
	if r.held, err = e.catalogue().Lookup(e.ctx, f.Universe.Rule, codes...); err != nil {
		return err
	}
	switch format {
	case formatJSON:
		return writeJSON(e.stdout, r.record())
	case formatCSV:
		rows := newCSV(e.stdout, "code", "name", "kind", "count", "in_catalogue")
		for _, c := range r.commonestFirst() {
			if err := rows.add(c.Code, r.name(c.Code), kindOf(c.Code), c.Count, r.held[c.Code] != nil); err != nil {
				return err
			}
		}
		return rows.close()
	}
	return e.printReport(r, title)
}

func (r report) name(code string) string {
	return cmp.Or(r.held[code], &catalog.Object{Rule: r.Universe.Rule, Code: code}).CommonName()
}

func (r report) commonestFirst() []ash.Count {
	return slices.SortedStableFunc(slices.Values(r.Objects), func(a, b ash.Count) int { return cmp.Compare(b.Count, a.Count) })
}

type fateRecord struct {
	Rule        string      `json:"rule"`
	Grid        *gridRecord `json:"grid"` // null on the plane
	Population  int         `json:"population"`
	Period      *int        `json:"period"`
	Code        *string     `json:"code"`
	Name        string      `json:"name"`
	Lifespan    *int        `json:"lifespan"`
	Generations int         `json:"generations"` // how far it was run
	Objects     []fateCount `json:"objects"`
	New         []string    `json:"new"` // the codes that the catalogue lacks
}

type gridRecord struct {
	Width  int  `json:"width"`
	Height int  `json:"height"`
	Wrap   bool `json:"wrap"`
}

type fateCount struct {
	Code  string `json:"code"`
	Count int    `json:"count"`
}

func (r report) record() fateRecord {
	record := fateRecord{
		Rule: r.Universe.Rule.String(), Population: len(r.Cells), Generations: r.Generations, New: []string{},
		Objects: mapped(r.Objects, func(c ash.Count) fateCount { return fateCount(c) }),
	}
	if g := r.Universe.Grid; g.Bounded() {
		record.Grid = new(gridRecord(g))
	}
	if r.Period > 0 {
		record.Period = &r.Period
	}
	if r.Code != "" {
		record.Code, record.Name = &r.Code, r.name(r.Code)
	}
	if r.Settled {
		record.Lifespan = &r.Lifespan
	}
	for _, c := range r.Objects {
		if r.held[c.Code] == nil {
			record.New = append(record.New, c.Code)
		}
	}
	return record
}

func (e *env) printReport(r report, title string) error {
	width := e.stdout.width()
	facts := counted(len(r.Cells), "cell")
	if box := r.Cells.Box(); !box.Empty() {
		facts += fmt.Sprintf(" in a box of %dx%d", box.Width(), box.Height())
	}
	e.printf("%s\n%s\n\n", e.stdout.styled(bold, wrap(safetext.Line(title), width)), facts)
	if len(r.Cells) > 0 {
		e.printf("%s\n", picture.Text(r.figure(), e.screen(width, 18)))
	}
	e.printf("%s\n", wrap(safetext.Lines(r.verdict()), width))
	if len(r.Objects) == 0 || r.Objects[0].Code == object.UnsettledCode {
		return nil
	}

	t := newTable(codeColumn("Code"), textColumn("Name"), textColumn("Kind").ifRoom(), numberColumn("Count"), textColumn("In catalogue"))
	counts := r.commonestFirst()
	for _, c := range counts[:min(len(counts), tableRows)] {
		t.add(c.Code, r.name(c.Code), kindOf(c.Code), c.Count, holding(r.held[c.Code]))
	}
	e.printf("\n")
	err := e.printTable(t)
	if more := len(counts) - tableRows; more > 0 {
		e.printf("\n… and %s more; --format csv lists them all.\n", grouped(more))
	}
	return err
}

// figure is the pattern, with the rest of its cycle if that is small enough to follow.
func (r report) figure() picture.Figure {
	if r.Period > 0 && r.Period <= picture.MaxPanels && len(r.Cells) <= 200 {
		return picture.OfPattern(r.Universe, r.Cells)
	}
	return picture.Snapshot(r.Universe.Grid, r.Cells)
}

func holding(o *catalog.Object) string {
	switch {
	case o == nil:
		return "no"
	case o.Count == 0:
		return "yes, by hand"
	}
	return "yes, " + grouped(o.Count)
}

// verdict says in a sentence or two what the pattern is or becomes.
func (r report) verdict() string {
	total := 0
	for _, c := range r.Objects {
		total += c.Count
	}
	parts := counted(total, "object")
	if total > 1 {
		parts += " of " + counted(len(r.Objects), "kind")
	}
	switch {
	case len(r.Cells) == 0:
		return "It is empty."
	case r.Period > 0 && total == 1:
		return "It is " + r.cycle() + "."
	case r.Period > 0 && r.Code != "":
		return "It is " + r.cycle() + ", made of " + parts + ".\nAs a whole: " + shortCode(r.Code)
	case r.Period > 0:
		return "It is " + r.cycle() + ", made of " + parts + "."
	case r.Settled && total == 0:
		return "It dies after " + counted(r.Lifespan, "generation") + "."
	case r.Settled:
		return "It settles into " + parts + ". Its lifespan is " + counted(r.Lifespan, "generation") + "."
	case slices.ContainsFunc(r.Objects, func(c ash.Count) bool { return c.Code == object.UnsettledCode }):
		return "It is " + unsettledText(r.Fate) + "."
	}
	return "It grows for ever, so its debris has no final count."
}

func unsettledText(fate ash.Fate) string {
	return "unsettled after " + counted(fate.Generations, "generation") + "; --max-generations and --max-population let it run further"
}

// cycle describes a pattern that repeats.
func (r report) cycle() string {
	period := "period " + grouped(r.Period)
	switch kind := kindOf(r.Code); {
	case kind == object.Spaceship:
		if o, err := object.Decode(r.Universe.Rule, r.Code); err == nil {
			period += ", moving at " + o.Speed()
		}
		return "a spaceship of " + period
	case r.Period == 1:
		return "a still life"
	case kind == object.Oscillator:
		return "an oscillator of " + period
	}
	return "a pattern of " + period
}
