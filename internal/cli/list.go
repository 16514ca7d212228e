package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"lifezoo/catalog"
	"lifezoo/catalog/names"
	"lifezoo/engine/object"
	"lifezoo/engine/rule"
	"lifezoo/internal/picture"
)

// tableRows is where a table of objects stops unless --limit says otherwise.
const tableRows = 50

type listOptions struct {
	filters  filters
	sort     catalog.Sort
	reverse  bool
	limit    int
	pictures bool
	format   string
}

func listCommand(e *env) *cli.Command {
	o := listOptions{sort: catalog.ByCount}
	return &cli.Command{
		Name: "list", Category: keeping,
		Usage: "list the objects in the catalogue",
		Description: `Lists the objects that pass every filter, commonest first. Counts are summed
			over the censuses that the census flags select; a flag that is not given selects them all.`,
		UsageText: `lifezoo list --period 2
lifezoo list --new --pictures
lifezoo list --kind still --population 20.. --sort rarity
lifezoo list --rule HighLife --format csv > highlife.csv`,
		Flags: append([]cli.Flag{
			choiceFlag("sort", "the `ORDER`", &o.sort, catalog.Sorts...),
			boolFlag("reverse", "reverse the order", &o.reverse),
			countFlag("limit", "at most `N` objects, 0 for all (default: 50 in a table, else all)", &o.limit, 0, many),
			boolFlag("pictures", "draw each object in the table", &o.pictures),
			formatFlag(&o.format, formatTable, formatJSON, formatCSV),
		}, o.filters.flags()...),
		Action: func(c *cli.Context) error {
			if !c.IsSet("limit") && o.format == formatTable {
				o.limit = tableRows
			}
			return e.list(&o)
		},
	}
}

func (e *env) list(o *listOptions) error {
	q, err := o.filters.query()
	if err != nil {
		return err
	}
	q.Sort, q.Reverse, q.Limit = o.sort, o.reverse, o.limit
	switch {
	case o.format == formatTable:
		return e.listTable(o, q)
	case o.pictures:
		return usagef("--pictures needs --format table; 'lifezoo export' gives the cells as %s", o.format)
	case o.format == formatJSON:
		array := newJSONArray(e.stdout)
		if err := e.catalogue().Each(e.ctx, q, func(o *catalog.Object) error { return array.add(newRecord(o)) }); err != nil {
			return err
		}
		return array.close()
	}
	rows := newCSV(e.stdout, recordHeader...)
	if err := e.catalogue().Each(e.ctx, q, func(o *catalog.Object) error { return rows.add(newRecord(o).fields()...) }); err != nil {
		return err
	}
	return rows.close()
}

func (e *env) listTable(o *listOptions, q catalog.Query) error {
	objects, total, err := e.catalogue().List(e.ctx, q)
	if err != nil {
		return err
	}
	if len(objects) == 0 {
		reason := "The catalogue is empty."
		if o.filters.given() {
			reason = "No object matches."
		}
		e.noticeEmpty(reason)
		return nil
	}
	stats, err := e.catalogue().Stats(e.ctx)
	if err != nil {
		return err
	}
	censuses := censusesByRule(stats, q)
	t, err := e.objectTable(o, objects, censuses)
	if err != nil {
		return err
	}
	if err := e.printTable(t); err != nil {
		return err
	}

	var notes []string
	if more := total - len(objects); more > 0 {
		notes = append(notes, "… and "+grouped(more)+" more; --limit 0 lists all "+grouped(total)+".")
	}
	if slices.ContainsFunc(objects, func(o *catalog.Object) bool { return o.NeedsGrid }) {
		notes = append(notes, "* Needs its grid: it lives only because of the walls or the wrap.")
	}
	if slices.ContainsFunc(objects, func(o *catalog.Object) bool { return len(o.Counts) > 1 }) {
		notes = append(notes, "Counts are summed over several censuses; --symmetry, --grid and the like select.")
	}
	if notes != nil {
		e.printf("\n%s\n", strings.Join(notes, "\n"))
	}
	return nil
}

// censusesByRule returns the censuses that q leaves.
func censusesByRule(stats catalog.Stats, q catalog.Query) map[rule.Rule][]catalog.CensusStats {
	byRule := map[rule.Rule][]catalog.CensusStats{}
	for _, c := range stats.Censuses {
		if q.Census == nil || q.Census(c.Census) {
			byRule[c.Census.Rule] = append(byRule[c.Census.Rule], c)
		}
	}
	return byRule
}

func (e *env) objectTable(o *listOptions, objects []*catalog.Object, censuses map[rule.Rule][]catalog.CensusStats) (*table, error) {
	rarity, firstSeen := numberColumn("Rarity").ifRoom(), numberColumn("First seen")
	if o.sort != catalog.ByFirstSeen {
		firstSeen = firstSeen.ifRoom()
	}
	// Pictures and dates need the room, and a code's prefix tells the kind and period too.
	kind, period := textColumn("Kind"), numberColumn("Period")
	if o.pictures || o.sort == catalog.ByFirstSeen {
		kind, period = kind.ifRoom(), period.ifRoom()
	}
	t := newTable(codeColumn("Code"), textColumn("Name"), textColumn("Rule"), kind, period,
		numberColumn("Cells"), numberColumn("Count"), rarity, firstSeen, textColumn("Tags").ifRoom(), pictureColumn("Picture"))
	onlyLife := !slices.ContainsFunc(objects, func(o *catalog.Object) bool { return o.Rule != rule.Life })
	for _, entry := range objects {
		code, ruleName, rarity, drawing := shortCode(entry.Code), "", "", ""
		t.shortened = t.shortened || code != entry.Code
		if entry.NeedsGrid {
			code += " *"
		}
		if !onlyLife {
			ruleName = entry.Rule.String()
		}
		if of := censuses[entry.Rule]; len(of) == 1 { // over unlike soups a rate means little
			rarity = rarityText(entry.Count, of[0].Soups)
		}
		if o.pictures {
			var err error
			if drawing, err = e.thumbnail(entry); err != nil {
				return nil, err
			}
		}
		t.add(code, entry.CommonName(), ruleName, entry.Kind, blankIfZero(entry.Period), blankIfZero(entry.Population),
			entry.Count, rarity, entry.FirstSeen, strings.Join(entry.Tags, ", "), drawing)
	}
	return t, nil
}

func (e *env) thumbnail(entry *catalog.Object) (string, error) {
	const height = 8
	var figure picture.Figure
	switch o, err := object.Decode(entry.Rule, entry.Code); {
	case err == nil:
		figure = picture.OfObject(o, 1)
	case !errors.Is(err, object.ErrNoCells):
		return "", err
	default:
		start, ok := names.Start(entry.Rule, entry.Code)
		if !ok {
			return "", nil
		}
		figure = picture.Snapshot(rule.Grid{}, start)
	}
	lines := picture.Thumbnail(figure, e.screen(e.stdout.width()/4, height))
	return strings.Join(lines, "\n") + "\n ", nil // a blank line parts it from the next
}

func blankIfZero(n int) any {
	if n == 0 {
		return nil
	}
	return n
}
