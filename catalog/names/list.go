package names

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"lifezoo/engine/object"
	"lifezoo/internal/textfile"
)

// MaxList is the most text, in bytes, that a list of names may hold.
const MaxList = 32 << 20

// maxTitle is how many lines may stand above a header.
const maxTitle = 10

// Entry is one line of a list of names.
type Entry struct {
	Code, Name string
	Rule       string // as a column of that name gives it, or ""
	Line       int
}

var firstField = regexp.MustCompile(`^"?(\w+)"?(?:[ \pZ]*([,;\t])|[ \pZ]+|$)`)

// ReadList reads "code name" lines, or a spreadsheet's table. That has those two
// columns, or else a header that finds them among others; then rows with no name
// are skipped. So are blank lines and lines that start with #.
func ReadList(r io.Reader) (entries []Entry, err error) {
	text, err := textfile.Read(r, MaxList)
	if err != nil {
		return nil, err
	}
	parse, headerLine := findHeader(string(text))
	number := 0
	for line := range strings.Lines(string(text)) {
		number++
		bare := strings.TrimSpace(line)
		if number <= headerLine || strings.Trim(bare, `,;"`) == "" || bare[0] == '#' || strings.HasPrefix(bare, "sep=") {
			continue
		}
		e, err := parse(line)
		if err == nil && e.Name != "" {
			err = e.check()
			e.Line, e.Code = number, strings.ToLower(e.Code)
			entries = append(entries, e)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if len(entries) == 0 {
		return nil, errors.New(`it holds no names: expected lines such as "xp2_7 blinker"`)
	}
	return entries, nil
}

func isCode(text string) bool {
	_, ok := object.KindOf(strings.ToLower(text))
	return ok
}

func (e Entry) check() error {
	switch {
	case !utf8.ValidString(e.Name):
		return errors.New("the text is not UTF-8: save the file as UTF-8")
	case !isCode(e.Code):
		return fmt.Errorf(`%.40q is not a code: expected a line such as "xp2_7 blinker", or a comment that starts with #`, e.Code)
	}
	return nil
}

// findHeader returns the parser for the lines below the header, and its line, or 0 if there is none.
func findHeader(text string) (parse func(string) (Entry, error), number int) {
	for line := range strings.Lines(text) {
		if m := firstField.FindStringSubmatch(strings.TrimSpace(line)); number == maxTitle || m != nil && isCode(m[1]) {
			break
		}
		number++
		for _, comma := range ",;\t " {
			header := fields(strings.ToLower(strings.ReplaceAll(line, "apgcode", "code")), comma)
			if !slices.Contains(header, "code") || !slices.Contains(header, "name") {
				continue
			}
			if comma == ' ' {
				return parseLine, number
			}
			return func(line string) (Entry, error) { return parseRow(header, fields(line, comma)) }, number
		}
	}
	return parseLine, 0
}

// fields splits a line as CSV.
func fields(line string, comma rune) []string {
	const most = 1000
	if strings.Count(line, string(comma)) > most {
		return nil
	}
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.LazyQuotes = comma, true
	row, _ := reader.Read() // with lazy quotes, only a blank line fails
	for i := range row {
		row[i] = strings.TrimSpace(row[i])
	}
	return row
}

var errColumns = errors.New("the columns are not those expected: put a name that holds the separator in quotes")

func parseRow(header, row []string) (Entry, error) {
	if row == nil || strings.Join(row[min(len(header), len(row)):], "") != "" {
		return Entry{}, errColumns
	}
	field := func(title string) string {
		if i := slices.Index(header, title); i >= 0 && i < len(row) {
			return row[i]
		}
		return ""
	}
	e := Entry{Code: field("code"), Name: field("name"), Rule: field("rule")}
	return e, e.check()
}

// parseLine reads a code, and a name after spaces or a separator.
func parseLine(line string) (e Entry, err error) {
	line = strings.TrimSpace(line)
	m := firstField.FindStringSubmatch(line)
	if m == nil {
		m = []string{line, line, ""}
	}
	e = Entry{Code: m[1], Name: strings.TrimSpace(line[len(m[0]):])}
	if err := e.check(); err != nil {
		return e, err
	}
	if separator := m[2]; separator != "" && e.Name != "" {
		e, err = parseRow([]string{"code", "name"}, fields(e.Code+separator+e.Name, rune(separator[0])))
	}
	if err == nil && e.Name == "" {
		err = fmt.Errorf("%.40s has no name", e.Code)
	}
	return e, err
}
