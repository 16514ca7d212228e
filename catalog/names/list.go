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

// Entry is one line of a list of names.
type Entry struct {
	Code, Name string
	Line       int
}

var (
	firstField = regexp.MustCompile(`^"?(\w+)"?(?:[ \pZ]*([,;\t])|[ \pZ]+|$)`)
	headings   = []string{"code", "apgcode"}
)

// ReadList reads "code name" lines, or the same two columns as a spreadsheet
// saves them. It skips a header, blank lines and lines that start with #.
func ReadList(r io.Reader) (entries []Entry, err error) {
	text, err := textfile.Read(r, MaxList)
	if err != nil {
		return nil, err
	}
	number := 0
	for line := range strings.Lines(string(text)) {
		number++
		line = strings.TrimSpace(line)
		if strings.Trim(line, `,;"`) == "" || line[0] == '#' || strings.HasPrefix(line, "sep=") {
			continue
		}
		e, err := parseEntry(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		if e.Line = number; e.Code != "" {
			entries = append(entries, e)
		}
	}
	if len(entries) == 0 {
		return nil, errors.New("it holds no names: expected lines such as \"xp2_7 blinker\"")
	}
	return entries, nil
}

// parseEntry returns no code for a header.
func parseEntry(line string) (Entry, error) {
	if !utf8.ValidString(line) {
		return Entry{}, errors.New("the text is not UTF-8: save the file as UTF-8")
	}
	m := firstField.FindStringSubmatch(line)
	if m == nil {
		m = []string{line, line, ""}
	}
	code, name, separator := strings.ToLower(m[1]), strings.TrimSpace(line[len(m[0]):]), m[2]
	if slices.Contains(headings, code) {
		return Entry{}, nil
	}
	if _, ok := object.KindOf(code); !ok {
		return Entry{}, fmt.Errorf("%.40q is not a code: expected a line such as \"xp2_7 blinker\", or a comment that starts with #", m[1])
	}
	if separator != "" && name != "" {
		row := csv.NewReader(strings.NewReader(name))
		row.Comma, row.LazyQuotes = rune(separator[0]), true
		fields, err := row.Read()
		if err != nil || strings.TrimSpace(strings.Join(fields[1:], "")) != "" {
			return Entry{}, fmt.Errorf("expected two columns, a code and a name: put a name that holds %q in quotes", separator)
		}
		name = strings.TrimSpace(fields[0])
	}
	if name == "" {
		return Entry{}, fmt.Errorf("%.40s has no name", code)
	}
	return Entry{Code: code, Name: name}, nil
}
