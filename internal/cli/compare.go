package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/urfave/cli/v2"

	"lifezoo/catalog"
	"lifezoo/catalog/names"
	"lifezoo/catalog/textcensus"
	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/engine/rule"
	"lifezoo/internal/safetext"
)

const (
	// An object is rare there if it is less than one in rareShare, or was seen at most rareCount times.
	rareShare = 100_000
	rareCount = 10

	compareRows = 20
)

type compareOptions struct {
	census censusFlags
	limit  int
	whole  bool // list every absent and rare find, whatever the limit
	format string
}

func compareCommand(e *env) *cli.Command {
	o := compareOptions{limit: compareRows}
	return &cli.Command{
		Name: "compare", Category: keeping, ArgsUsage: "FILE",
		Usage: "hold the catalogue against a Catagolue textcensus",
		Description: `Lists your finds that are absent from the file, those that are rare in it, and its commonest
			objects that you have yet to find. Rare is less than one object in ` + grouped(rareShare) + `, or at most ` + grouped(rareCount) + ` in all.

			The file does not say which census it is, so the census flags do. Without them it is B3/S23 C1, or the
			catalogue's only census. Objects added by hand count as finds.`,
		UsageText: `lifezoo compare b3s23-C1.csv
lifezoo compare b3s23-D8_1.csv --symmetry D8_1 --limit 100`,
		Flags: append([]cli.Flag{
			countFlag("limit", "at most `N` objects in each list, 0 for all", &o.limit, 0, many),
			formatFlag(&o.format, formatTable, formatJSON, formatCSV),
		}, o.census.flags()...),
		Action: func(c *cli.Context) error {
			args, err := arguments(c, 1, 1)
			if err != nil {
				return err
			}
			o.limit, o.whole = cmp.Or(o.limit, many), o.format != formatTable && !c.IsSet("limit")
			return e.compare(&o, args[0])
		},
	}
}

// comparison is one census of the catalogue, here, against a textcensus, there.
type comparison struct {
	censusName
	Here    compareTotals `json:"here"`
	There   compareTotals `json:"there"`
	Shared  int           `json:"shared"` // distinct objects in both
	Absent  []comparedRow `json:"absent"`
	Rare    []comparedRow `json:"rare"`
	Missing []comparedRow `json:"missing"`
}

type compareTotals struct {
	Objects  uint64 `json:"objects"`
	Distinct int    `json:"distinct"`
}

type comparedRow struct {
	Code     string  `json:"code"`
	Name     string  `json:"name"`
	Here     uint64  `json:"count"`
	There    uint64  `json:"count_there"`
	Expected float64 `json:"expected"` // the count here, at the rate there
}

func (e *env) compare(o *compareOptions, path string) error {
	ours, err := e.comparedCensus(&o.census)
	if err != nil {
		return err
	}
	theirs, err := readInput(e, path, textcensus.Read)
	if err != nil {
		return err
	}
	c, err := e.newComparison(ours, theirs, o.limit)
	if err != nil {
		return err
	}
	absent, rare := len(c.Absent), len(c.Rare)
	if !o.whole {
		c.Absent, c.Rare = c.Absent[:min(absent, o.limit)], c.Rare[:min(rare, o.limit)]
	}
	switch o.format {
	case formatJSON:
		return writeJSON(e.stdout, c)
	case formatCSV:
		return e.comparisonCSV(c)
	}
	return e.printComparison(c, inputName(path), absent, rare)
}

// comparedCensus returns the census that the file is taken to be of, with its totals here.
func (e *env) comparedCensus(flags *censusFlags) (catalog.CensusStats, error) {
	named, err := flags.census()
	if err != nil {
		return catalog.CensusStats{}, err
	}
	stats, err := e.catalogue().Stats(e.ctx)
	if err != nil {
		return catalog.CensusStats{}, err
	}
	for _, c := range stats.Censuses {
		if c.Census == named || !flags.given() && len(stats.Censuses) == 1 && c.Census.Standard() {
			return c, nil
		}
	}
	e.noticeEmpty("The catalogue has no soups of " + named.String() + "; 'lifezoo stats' shows its censuses.")
	return catalog.CensusStats{Census: named}, nil
}

func (e *env) newComparison(ours catalog.CensusStats, theirs textcensus.Census, limit int) (*comparison, error) {
	c := &comparison{
		censusName: newCensusName(ours.Census),
		Here:       compareTotals{Objects: ours.Objects}, There: compareTotals{theirs.Total, len(theirs.Entries)},
		Absent: []comparedRow{}, Rare: []comparedRow{}, Missing: []comparedRow{},
	}
	finds, err := e.findsOf(ours.Census)
	if err != nil {
		return nil, err
	}
	own, err := e.ownNames(ours.Census.Rule)
	if err != nil {
		return nil, err
	}
	c.Here.Distinct = len(finds)
	slices.SortStableFunc(theirs.Entries, func(a, b textcensus.Entry) int { return cmp.Compare(b.Count, a.Count) })
	for _, entry := range theirs.Entries {
		if entry.Count == 0 {
			break
		}
		row, found := finds[entry.Code]
		delete(finds, entry.Code)
		row.There, row.Expected = entry.Count, float64(entry.Count)/float64(theirs.Total)*float64(ours.Objects)
		if found {
			c.Shared++
			if entry.Count <= rareCount || entry.Count < theirs.Total/rareShare {
				c.Rare = append(c.Rare, row)
			}
		} else if len(c.Missing) < limit && !partedHere(ours.Census.Rule, entry.Code) {
			row.Code, row.Name = entry.Code, cmp.Or(own[entry.Code], names.Of(ours.Census.Rule, entry.Code))
			c.Missing = append(c.Missing, row)
		}
	}
	slices.Reverse(c.Rare)
	for _, row := range finds {
		c.Absent = append(c.Absent, row)
	}
	slices.SortFunc(c.Absent, func(a, b comparedRow) int { return cmp.Or(cmp.Compare(b.Here, a.Here), cmp.Compare(a.Code, b.Code)) })
	return c, nil
}

// findsOf returns the objects counted in a census or added by hand in its rule, by code.
func (e *env) findsOf(c census.Census) (map[string]comparedRow, error) {
	finds := map[string]comparedRow{}
	return finds, e.catalogue().Each(e.ctx, catalog.Query{Rule: c.Rule}, func(o *catalog.Object) error {
		row := comparedRow{Code: o.Code, Name: o.CommonName()}
		if i := slices.IndexFunc(o.Counts, func(count catalog.Count) bool { return count.Census == c }); i >= 0 {
			row.Here = o.Counts[i].Count
		}
		if o.Kind != object.Unsettled && (row.Here > 0 || !o.Added.IsZero() && !o.NeedsGrid) {
			finds[o.Code] = row
		}
		return nil
	})
}

// partedHere reports whether a code is a cluster that a search counts as its
// parts, and so could never find. Older censuses hold some.
func partedHere(r rule.Rule, code string) bool {
	if len(code) > longestCode || object.PeriodOf(code) > 100 { // too slow to try, and too rare to matter
		return false
	}
	o, err := object.Decode(r, code)
	return err == nil && len(object.Part(o.Universe, o.Cells, o.Period)) > 1
}

func (e *env) comparisonCSV(c *comparison) error {
	rows := newCSV(e.stdout, "list", "code", "name", "count", "count_there", "expected")
	for i, list := range [][]comparedRow{c.Absent, c.Rare, c.Missing} {
		for _, r := range list {
			if err := rows.add([]string{"absent", "rare", "missing"}[i], r.Code, r.Name, r.Here, r.There, r.Expected); err != nil {
				return err
			}
		}
	}
	return rows.close()
}

// printComparison is given how many finds are absent and rare in all.
func (e *env) printComparison(c *comparison, file string, absent, rare int) error {
	e.printf("%s\n", e.stdout.styled(bold, wrap(c.Census+" against "+safetext.Line(file), e.stdout.width())))
	e.printf("Here:  %s, %s distinct\n", counted(c.Here.Objects, "object"), grouped(c.Here.Distinct))
	e.printf("There: %s, %s distinct\n", counted(c.There.Objects, "object"), grouped(c.There.Distinct))
	e.printf("Of your finds, %s absent there and %s rare.\n", areText(absent), areText(rare))
	for _, section := range []struct {
		heading string
		rows    []comparedRow
		of      int
		zero    string // what a count of 0 here means
	}{
		{"Absent there", c.Absent, absent, "by hand"},
		{"Rare there, rarest first", c.Rare, rare, "by hand"},
		{"Missing here, commonest first", c.Missing, len(c.Missing), ""},
	} {
		t := newTable(codeColumn("Code"), textColumn("Name"), numberColumn("Here"), numberColumn("Expected").ifRoom(), numberColumn("There"))
		for _, r := range section.rows {
			here, expected, there := grouped(r.Here), "", ""
			if r.Here == 0 {
				here = section.zero
			}
			if r.There > 0 {
				expected, there = expectedText(r.Expected), grouped(r.There)
			}
			t.add(r.Code, r.Name, here, expected, there)
		}
		if err := e.printSection(section.heading, t); err != nil {
			return err
		}
		if more := section.of - len(section.rows); more > 0 {
			e.printf("… and %s more; --limit 0 lists them all.\n", grouped(more))
		}
	}
	return nil
}

func areText(n int) string {
	switch n {
	case 0:
		return "none is"
	case 1:
		return "1 is"
	}
	return grouped(n) + " are"
}

func expectedText(count float64) string {
	switch {
	case count == 0:
		return ""
	case count < 0.001:
		return "<0.001"
	case count < 10:
		return fmt.Sprintf("%.2g", count)
	}
	return grouped(uint64(math.Round(count)))
}
