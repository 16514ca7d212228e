package cli

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/olekukonko/tablewriter/tw"

	"lifezoo/internal/safetext"
)

const (
	columnGap = 2
	// narrowest is the least width that a column is squeezed to.
	narrowest = 12
	// longestCode is the most of a code that people are shown.
	longestCode = 400
	// tableChunk bounds the rows that tablewriter holds at once.
	tableChunk = 500
)

type columnKind int

const (
	textKind columnKind = iota
	numberKind
	codeKind
	pictureKind
)

type column struct {
	title    string
	kind     columnKind
	optional bool
}

// textColumn wraps at spaces when the table is too wide.
func textColumn(title string) column { return column{title: title, kind: textKind} }

// numberColumn is aligned to the right and never squeezed.
func numberColumn(title string) column { return column{title: title, kind: numberKind} }

// codeColumn holds codes or soup names, one a line. They are never broken: one
// that does not fit gets a line to itself.
func codeColumn(title string) column { return column{title: title, kind: codeKind} }

// pictureColumn is printed as it is, with its leading spaces and colours.
func pictureColumn(title string) column { return column{title: title, kind: pictureKind} }

// ifRoom marks a column that is left out rather than squeeze the others.
func (c column) ifRoom() column {
	c.optional = true
	return c
}

// table is rows for people to read. A column that is empty in every row is left out.
type table struct {
	columns   []column
	rows      [][]string
	shortened bool
}

func newTable(columns ...column) *table { return &table{columns: columns} }

// add appends a row, with a value for each column. Integers are grouped, times
// are local, nil is blank, and text is made safe for a terminal.
func (t *table) add(values ...any) {
	row := make([]string, len(t.columns))
	for i, value := range values {
		switch v := value.(type) {
		case nil:
		case int:
			row[i] = grouped(v)
		case uint64:
			row[i] = grouped(v)
		case time.Time:
			row[i] = localTime(v)
		default:
			row[i] = t.clean(t.columns[i].kind, fmt.Sprint(v))
		}
	}
	t.rows = append(t.rows, row)
}

func (t *table) clean(kind columnKind, text string) string {
	if kind == pictureKind {
		return strings.TrimRight(text, "\n")
	}
	lines := strings.Split(safetext.Lines(text), "\n")
	for i, line := range lines {
		if kind == codeKind && len(line) > longestCode {
			lines[i], t.shortened = shortCode(line), true
		}
	}
	return strings.Join(lines, "\n")
}

// shortCode returns a code whole, or if it would fill the screen, its start
// and "…". Commands take that form as an OBJECT.
func shortCode(code string) string {
	if len(code) > longestCode {
		return strings.ToValidUTF8(code[:60], "") + "…"
	}
	return code
}

// printTable prints t on stdout.
func (e *env) printTable(t *table) error {
	if err := t.write(e.stdout, e.stdout.width()); err != nil {
		return err
	}
	if t.shortened {
		e.notice("Codes that end in … are shortened; --format json gives them whole.")
	}
	return nil
}

func (t *table) write(w io.Writer, width int) error {
	widths := t.fit(width)
	return buffered(w, func(w io.Writer) error {
		header := true
		for rows := range slices.Chunk(t.rows, tableChunk) {
			if err := t.writeRows(w, rows, widths, header); err != nil {
				return err
			}
			header = false
		}
		return nil
	})
}

// fit returns a width for each column, 0 for one that is left out.
func (t *table) fit(width int) []int {
	widths, least := make([]int, len(t.columns)), make([]int, len(t.columns))
	for i, c := range t.columns {
		widths[i], least[i] = t.measure(i)
		if widths[i] > 0 {
			widths[i], least[i] = max(widths[i], len(c.title)), max(least[i], len(c.title))
		}
	}
	excess := func() int {
		total := -columnGap
		for _, w := range widths {
			total += w + min(w, 1)*columnGap
		}
		return total - width
	}
	for i, c := range slices.Backward(t.columns) {
		if c.optional && excess() > 0 {
			widths[i] = 0
		}
	}
	for excess() > 0 {
		widest := -1
		for i, w := range widths {
			if w > least[i] && (widest < 0 || w > widths[widest]) {
				widest = i
			}
		}
		if widest < 0 {
			break
		}
		widths[widest]--
		if t.columns[widest].kind == codeKind {
			widths[widest] = max(least[widest], t.widestWithin(widest, widths[widest]))
		}
	}
	return widths
}

// measure returns the width that a column wants, and the least that it can do with.
func (t *table) measure(i int) (wanted, least int) {
	wanted = t.widestWithin(i, many)
	switch t.columns[i].kind {
	case codeKind:
		return wanted, min(wanted, narrowest)
	case textKind:
		least = min(wanted, narrowest)
		for _, row := range t.rows {
			for word := range strings.FieldsSeq(row[i]) {
				least = max(least, min(twwidth.Width(word), 2*narrowest))
			}
		}
		return wanted, least
	}
	return wanted, wanted
}

// widestWithin returns the width of a column's widest line that is no wider than limit.
func (t *table) widestWithin(i, limit int) (widest int) {
	for _, row := range t.rows {
		for line := range strings.SplitSeq(row[i], "\n") {
			if len(line) <= widest {
				continue
			}
			if w := twwidth.Width(line); w <= limit {
				widest = max(widest, w)
			}
		}
	}
	return widest
}

// laidRow is a row whose cells fit their columns. What could not fit goes on
// lines above it, from the first column, or below it.
type laidRow struct {
	cells, above, below []string
	height              int
}

func (t *table) lay(row []string, widths []int) (laid laidRow) {
	for i, cell := range row {
		if widths[i] == 0 {
			continue
		}
		if t.columns[i].kind == textKind {
			cell = wrap(cell, widths[i])
		}
		lines := strings.Split(cell, "\n")
		for j, line := range lines {
			switch {
			case len(line) <= widths[i] || twwidth.Width(line) <= widths[i]:
			case len(laid.cells) == 0:
				laid.above, lines[j] = append(laid.above, line), " "
			default:
				laid.below, lines[j] = append(laid.below, "  ↳ "+line), "↓"
			}
		}
		laid.cells, laid.height = append(laid.cells, strings.Join(lines, "\n")), max(laid.height, len(lines))
	}
	return laid
}

func (t *table) writeRows(w io.Writer, rows [][]string, widths []int, header bool) error {
	var titles, rules []string
	var aligns []tw.Align
	for i, c := range t.columns {
		if widths[i] == 0 {
			continue
		}
		align := tw.AlignLeft
		if c.kind == numberKind {
			align = tw.AlignRight
		}
		titles, rules, aligns = append(titles, c.title), append(rules, strings.Repeat("─", widths[i])), append(aligns, align)
	}
	// The rules hold each column at its width, so they go into every chunk.
	laid := []laidRow{{cells: titles, height: 1}, {cells: rules, height: 1}}
	for _, row := range rows {
		laid = append(laid, t.lay(row, widths))
	}
	lines, err := render(laid, aligns)
	if err != nil {
		return err
	}
	if !header {
		laid, lines = laid[2:], lines[2:]
	}
	for _, row := range laid {
		height := min(row.height, len(lines))
		for _, line := range slices.Concat(row.above, lines[:height], row.below) {
			if _, err := fmt.Fprintln(w, strings.TrimRight(line, " ")); err != nil {
				return err
			}
		}
		lines = lines[height:]
	}
	return nil
}

// render aligns cells in memory, since tablewriter does not report a failed write.
func render(rows []laidRow, aligns []tw.Align) ([]string, error) {
	var text bytes.Buffer
	writer := tablewriter.NewTable(&text,
		tablewriter.WithRendition(tw.Rendition{
			Borders:  tw.BorderNone,
			Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone},
		}),
		tablewriter.WithPadding(tw.Padding{Right: strings.Repeat(" ", columnGap), Overwrite: true}),
		tablewriter.WithRowAlignmentConfig(tw.CellAlignment{PerColumn: aligns}),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithTrimLine(tw.Off),
	)
	for _, row := range rows {
		if err := writer.Append(row.cells); err != nil {
			return nil, err
		}
	}
	err := writer.Render()
	return strings.Split(text.String(), "\n"), err
}
