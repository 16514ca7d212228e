package cli

import (
	"fmt"
	"strings"

	"lifezoo/catalog"
	"lifezoo/engine/object"
	"lifezoo/internal/picture"
)

// Beside other censuses, one gets only this many rows of each list.
const briefRows = 3

func (e *env) printStats(stats catalog.Stats, discovery curves) error {
	e.printf("%s, %s, %s distinct\n", counted(stats.Soups, "soup"), counted(stats.Objects, "object"), grouped(stats.Distinct))
	if len(stats.Censuses) == 0 {
		e.printf("\nAll were added by hand.\n\n")
		return e.printTable(classTable(stats.Classes, stats.Objects))
	}
	totals := newTable(textColumn("Census"), numberColumn("Soups"), numberColumn("Objects"), numberColumn("Per soup").ifRoom(), numberColumn("Distinct"))
	for _, c := range stats.Censuses {
		totals.add(c.Census, c.Soups, c.Objects, fmt.Sprintf("%.2f", float64(c.Objects)/float64(c.Soups)), c.Distinct)
	}
	e.printf("\n")
	if err := e.printTable(totals); err != nil {
		return err
	}
	alone := len(stats.Censuses) == 1
	for _, c := range stats.Censuses {
		if err := e.printCensus(c, discovery, alone); err != nil {
			return err
		}
	}
	if !alone {
		e.printf("\nWith census flags that select one census, stats tells more about it.\n")
	}
	return nil
}

func (e *env) printCensus(c catalog.CensusStats, discovery curves, alone bool) error {
	of, longest := "", c.Longest
	if !alone {
		of, longest = c.Census.String()+": ", longest[:min(len(longest), briefRows)]
	}
	if err := e.printSection(of+"Objects by kind and period", classTable(c.Classes, c.Objects)); err != nil {
		return err
	}

	lifespans := newTable(codeColumn("Soup"), numberColumn("Lifespan"))
	for _, l := range longest {
		lifespans.add(l.Soup, l.Generations)
	}
	if err := e.printSection(of+"Longest-lived soups", lifespans); err != nil {
		return err
	}
	if len(longest) > 0 {
		e.printf("Replay: %s\n", replayCommand(c.Census, longest[0].Soup.String()))
	}

	points := landmarks(discovery[c.Census])
	if !alone {
		points = points[max(0, len(points)-briefRows):]
	}
	growth := newTable(numberColumn("Soups"), numberColumn("Distinct"))
	for _, p := range points {
		growth.add(p.Soups, p.Distinct)
	}
	if err := e.printSection(of+"Discovery curve", growth); err != nil {
		return err
	}
	if alone && len(points) > 1 {
		plot := picture.Discovery([]picture.Series{discoverySeries(c.Census, discovery)})
		plot.Title, plot.LogX = "", false
		e.printf("\n%s", picture.Chart(plot, e.screen(min(e.stdout.width(), 100), 12)))
	}
	return nil
}

// printSection prints a table under a heading, unless it has no rows.
func (e *env) printSection(heading string, t *table) error {
	if len(t.rows) == 0 {
		return nil
	}
	e.printf("\n%s\n", e.stdout.styled(bold, wrap(heading, e.stdout.width())))
	return e.printTable(t)
}

// classTable has a row for each kind and period. A torus can hold hundreds of
// periods, so the highest of a kind share a row.
func classTable(classes []catalog.Class, objects uint64) *table {
	const periodsShown = 20
	t := newTable(textColumn("Kind"), numberColumn("Period"), numberColumn("Distinct"), numberColumn("Objects"), numberColumn("Share"))
	rows := map[object.Kind]int{}
	for i := 0; i < len(classes); i++ {
		class := classes[i]
		period := blankIfZero(class.Period)
		if rows[class.Kind]++; rows[class.Kind] == periodsShown {
			for ; i+1 < len(classes) && classes[i+1].Kind == class.Kind; i++ {
				class.Distinct, class.Objects = class.Distinct+classes[i+1].Distinct, class.Objects+classes[i+1].Objects
				period = grouped(class.Period) + ".." + grouped(classes[i+1].Period)
			}
		}
		t.add(class.Kind, period, class.Distinct, class.Objects, shareText(class.Objects, objects))
	}
	return t
}

func shareText(part, whole uint64) string {
	if part == 0 {
		return ""
	}
	if percent := 100 * float64(part) / float64(whole); percent >= 0.01 {
		return fmt.Sprintf("%.2f%%", percent)
	}
	return "<0.01%"
}

// landmarks returns a curve's points at the powers of ten, and its last.
func landmarks(curve []catalog.Point) (points []catalog.Point) {
	for i, p := range curve {
		if i == len(curve)-1 || strings.TrimRight(fmt.Sprint(p.Soups), "0") == "1" {
			points = append(points, p)
		}
	}
	return points
}
