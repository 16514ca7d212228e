package textcensus

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lifezoo/engine/object"
	"lifezoo/internal/textfile"
)

// The limits on a file.
const (
	MaxText = 256 << 20 // bytes, after unzipping
	MaxRows = 5_000_000
)

const (
	maxTitle   = 100 // lines above the first row
	maxColumns = 1000
)

// Census is what a textcensus holds.
type Census struct {
	Entries []Entry // in the file's order
	Total   uint64  // the sum of their counts
	Others  int     // rows that name no object, such as PATHOLOGICAL or zz_LINEAR
}

var (
	someCode    = regexp.MustCompile(`(?i)\b(x[spq]|yl|[wt][sp])\d+_\w`)
	codeHeading = regexp.MustCompile(`(?i)\b(apg[ _]?)?code\b`)
	countTitle  = regexp.MustCompile(`(?i)\b(occurrences?|count)\b`)
	spaced      = regexp.MustCompile(`^\s*\w+ +\d`)
	word        = regexp.MustCompile(`^[a-z][\w.:+-]*$`)
	grouped     = regexp.MustCompile(`^\d{1,3}((,\d{3})+|(\.\d{3})+|([\pZ'’_]\d{3})+)$`)
	zeroCents   = regexp.MustCompile(`[.,]00?$`)
	scientific  = regexp.MustCompile(`^(\d)[.,]?(\d*)[Ee]\+?(\d+)$`)
)

// Read reads a textcensus as Catagolue serves it or a spreadsheet saves it:
// gzipped or not, with or without quotes, a header or a title, and with commas,
// semicolons, tabs or spaces between the fields.
func Read(r io.Reader) (Census, error) {
	text, err := textfile.Read(r, MaxText)
	if err != nil {
		return Census{}, err
	}
	t, err := findTable(text)
	if err != nil {
		return Census{}, err
	}
	var c Census
	lines := make(map[string]int, min(bytes.Count(text, []byte("\n")), len(text)/16, MaxRows))
	for {
		row, err := t.rows.Read()
		if errors.Is(err, io.EOF) {
			return c, nil
		} else if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return Census{}, fmt.Errorf("line %d: a quote is unmatched, as in a file that was cut short", t.above+bad.StartLine)
		}
		line, _ := t.rows.FieldPos(0)
		line += t.above
		entry, err := t.entry(row)
		if err == nil && entry.Code != "" {
			err = c.add(entry, lines, line)
		}
		if err != nil {
			return Census{}, fmt.Errorf("line %d: %w", line, err)
		}
	}
}

// add takes an entry from a line. lines holds the line of each code so far.
func (c *Census) add(e Entry, lines map[string]int, line int) error {
	if _, ok := object.KindOf(e.Code); !ok {
		if !word.MatchString(e.Code) {
			return fmt.Errorf("%.40q is not a code", e.Code)
		}
		c.Others++
		return nil
	}
	if earlier, ok := lines[e.Code]; ok {
		return fmt.Errorf("%.60s is also on line %d: a census has one row for each object", e.Code, earlier)
	}
	var carry uint64
	if c.Total, carry = bits.Add64(c.Total, e.Count, 0); carry != 0 {
		return errors.New("the counts add up to more than 64 bits hold")
	}
	if len(c.Entries) == MaxRows {
		return fmt.Errorf("a census may have at most %d million rows", MaxRows/1_000_000)
	}
	lines[e.Code], c.Entries = line, append(c.Entries, e)
	return nil
}

// table is the rows of a file, and where their parts are.
type table struct {
	rows        *csv.Reader
	above       int // lines before the first that rows reads
	code, count int // columns
	width       int // of the first row
}

// findTable skips any title, and learns the layout from the header or else the first row.
func findTable(text []byte) (*table, error) {
	t := &table{}
	for rest := text; len(rest) > 0 && t.above < maxTitle; t.above++ {
		line, after, _ := bytes.Cut(rest, []byte("\n"))
		line = line[:min(len(line), 1<<20)]
		if comma := separator(line); comma != 0 && line[0] != '#' {
			if first, err := newRows(line, comma).Read(); err == nil && t.learn(first) {
				for line := range bytes.Lines(rest) {
					if len(line) > maxColumns && bytes.Count(line, []byte{byte(comma)}) >= maxColumns {
						return nil, fmt.Errorf("a row has more than %d columns", maxColumns)
					}
				}
				t.rows = newRows(rest, comma)
				return t, nil
			}
		}
		if start := someCode.FindIndex(line); start != nil && len(bytes.Trim(line[:start[0]], "\" \t")) == 0 {
			return nil, fmt.Errorf("line %d: expected a code and a count, or else a header with apgcode and occurrences", t.above+1)
		}
		rest = after
	}
	return nil, errors.New(`it is not a textcensus, which has rows such as "xs4_33","1000"`)
}

// separator returns the likeliest character to part a line's fields, or 0.
// Commas and spaces come last because they also group digits.
func separator(line []byte) rune {
	for _, c := range "\t;|, " {
		if bytes.ContainsRune(bytes.TrimSpace(line), c) {
			if c == ',' && spaced.Match(line) {
				continue
			}
			return c
		}
	}
	return 0
}

func newRows(text []byte, comma rune) *csv.Reader {
	rows := csv.NewReader(bytes.NewReader(text))
	rows.Comma, rows.Comment, rows.FieldsPerRecord, rows.ReuseRecord = comma, '#', -1, true
	rows.TrimLeadingSpace = comma != '\t'
	return rows
}

// learn reports whether row is a header or a first entry, and if so takes the columns from it.
func (t *table) learn(row []string) bool {
	t.width = len(row)
	t.code, t.count = slices.IndexFunc(row, codeHeading.MatchString), slices.IndexFunc(row, countTitle.MatchString)
	if t.code >= 0 && t.count >= 0 && t.code != t.count && (t.width == 2 || !slices.ContainsFunc(row, someCode.MatchString)) {
		return true
	}
	t.code, t.count = -1, -1
	for i, field := range row {
		switch field = strings.TrimSpace(field); {
		case field == "":
		case t.code < 0 && someCode.MatchString(field) && !strings.Contains(field, " "):
			t.code = i
		case t.count < 0:
			t.count = i
		default:
			return false
		}
	}
	return t.code >= 0 && t.count >= 0
}

// entry returns a row's entry, which has no code if the row is blank or a header.
func (t *table) entry(row []string) (Entry, error) {
	field := func(i int) string {
		if i >= len(row) {
			return ""
		}
		return strings.TrimSpace(row[i])
	}
	code, text := field(t.code), field(t.count)
	if code == "" && text == "" {
		return Entry{}, nil
	}
	for i := t.width; i < len(row); i++ {
		if field(i) != "" {
			return Entry{}, fmt.Errorf("the row has %d fields, not %d: put a count with commas in quotes", len(row), t.width)
		}
	}
	count, err := parseCount(text)
	switch {
	case err != nil && countTitle.MatchString(text):
		return Entry{}, nil
	case code == "":
		return Entry{}, errors.New("the count has no code")
	}
	return Entry{strings.ToLower(code), count}, err
}

// parseCount reads a whole number, with its digits grouped in any country's way.
func parseCount(text string) (uint64, error) {
	if n, err := strconv.ParseUint(text, 10, 64); err == nil {
		return n, nil
	}
	digits := zeroCents.ReplaceAllString(text, "")
	switch m := scientific.FindStringSubmatch(text); {
	case m != nil:
		places, _ := strconv.Atoi(m[3]) // too large a number comes back as the largest
		if places > len(m[2]) {
			return 0, fmt.Errorf("a spreadsheet has rounded the count %.30q: use the file as Catagolue gave it", text)
		}
		if strings.Trim(m[2][places:], "0") == "" {
			digits = m[1] + m[2][:places]
		}
	case strings.HasSuffix(digits, ".000") && strings.Count(digits, ".") == 1:
		return 0, fmt.Errorf("the count %.30q could be in units or thousands: write it without the point", text)
	case grouped.MatchString(digits):
		digits = strings.Join(strings.FieldsFunc(digits, func(r rune) bool { return r < '0' || r > '9' }), "")
	}
	n, err := strconv.ParseUint(digits, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%.30q is not a count: expected a whole number that fits 64 bits", text)
	}
	return n, nil
}
