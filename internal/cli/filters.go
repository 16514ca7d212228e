package cli

import (
	"strings"

	"github.com/urfave/cli/v2"

	"lifezoo/catalog"
	"lifezoo/engine/object"
)

// filters are the flags that select objects, the census flags among them.
type filters struct {
	census censusFlags
	chosen catalog.Query
}

func (f *filters) flags() []cli.Flag {
	const category = "Filters"
	q := &f.chosen
	rangeFlag := func(name, usage string, to *catalog.Ranges, thousands bool) *cli.GenericFlag {
		return parsedFlag(name, usage, to, func(text string) (catalog.Ranges, error) {
			more, err := parseRange(text, thousands)
			return append(*to, more...), err
		})
	}
	kind := parsedFlag("kind", "only this `KIND`, or a comma list: "+oneOf(wordsOf(object.Kinds)), &q.Kinds, f.moreKinds)
	kind.Value = choice{kind.Value, wordsOf(object.Kinds)}
	var flags []cli.Flag
	for _, flag := range []*cli.GenericFlag{
		rangeFlag("period", "periods in a `RANGE`: 3, 2..8, 3.., ..8 or 2,3,15", &q.Period, false),
		rangeFlag("population", "least populations in a `RANGE`", &q.Population, false),
		rangeFlag("count", "counts in a `RANGE`, summed over the censuses selected", &q.Count, true),
		kind,
		textFlag("name", "names that hold this `TEXT`", &q.Name),
		textsFlag("tag", "objects with the tag `T`; repeat it to require several", &q.Tags),
		parsedFlag("since", "first seen on or after a `DATE`: 2027-01-31, today or 7d", &q.Since, parseDate),
	} {
		flag.Category = category
		flags = append(flags, flag)
	}
	fresh := boolFlag("new", "first found by the latest run", &q.New)
	fresh.Category = category
	return append(append(flags, fresh), f.census.flags()...)
}

func (f *filters) moreKinds(text string) ([]object.Kind, error) {
	all := f.chosen.Kinds
	for word := range strings.SplitSeq(text, ",") {
		kind, err := parseChoice(word, object.Kinds)
		if err != nil {
			return nil, err
		}
		all = append(all, kind)
	}
	return all, nil
}

// given reports whether any filter was given.
func (f *filters) given() bool {
	q := f.chosen
	return f.census.given() || q.New || q.Name != "" || !q.Since.IsZero() ||
		len(q.Period)+len(q.Population)+len(q.Count)+len(q.Kinds)+len(q.Tags) > 0
}

// query returns the filters as a query with no order or limit. Its errors are usage errors.
func (f *filters) query() (q catalog.Query, err error) {
	q = f.chosen
	rest := f.census
	if rest.rule != nil {
		// A rule alone also selects objects added by hand, which are in no census.
		if q.Rule = rest.rule.Rule; !rest.rule.Grid.Bounded() {
			rest.rule = nil
		}
	}
	if rest.given() {
		q.Census, err = rest.selector()
	}
	return q, err
}
