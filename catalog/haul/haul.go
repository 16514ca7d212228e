// Package haul reads and writes the results of one search as a file: lifezoo's
// own hauls, and apgsearch's logs. docs/catalogue.md describes both.
package haul

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"lifezoo/engine/census"
	"lifezoo/engine/object"
)

// ErrFormat says that a file does not even begin like a haul or a log.
var ErrFormat = errors.New("not a lifezoo haul or an apgsearch log")

// maxLine has room for the code of an object that fills the largest grid.
const maxLine = 16 << 20

// Haul is what some soups of one run left. Hauls with the same Census, Seed
// and Started are parts of the same run.
type Haul struct {
	Census  census.Census
	Seed    string
	Started time.Time // when the run began
	Ended   time.Time // when the last of these soups was searched
	Tally   *census.Tally

	// Imported marks an apgsearch log. Its soups start at index 0, its counts
	// may be slightly wrong, samples may be missing, and Read leaves its times zero.
	Imported bool
	Others   []Other
}

// Other is an entry of an apgsearch log that names no object, such as
// methuselah_25k or zz_LINEAR.
type Other struct {
	Name    string   `json:"name"`
	Count   uint64   `json:"count"`
	Samples []uint64 `json:"samples,omitempty"`
}

// ReadFile is Read for a file. An apgsearch log gets the file's date.
func ReadFile(path string) (*Haul, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	h, err := Read(file)
	if err == nil && h.Imported {
		h.Started, h.Ended = info.ModTime(), info.ModTime()
	}
	return h, err
}

// Read reads a lifezoo haul or an apgsearch log, and checks that it is whole.
func Read(r io.Reader) (*Haul, error) {
	in := &lines{scanner: bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))}
	in.scanner.Buffer(nil, maxLine)
	in.scanner.Split(in.split)
	h, err := in.haul()
	switch failure := in.scanner.Err(); {
	case errors.Is(failure, bufio.ErrTooLong):
		return nil, fmt.Errorf("%w: line %d is longer than %d MiB", ErrFormat, in.number+1, maxLine>>20)
	case failure != nil:
		return nil, failure
	case err != nil:
		return nil, err
	}
	if err := h.check(); err != nil {
		return nil, err
	}
	return h, nil
}

func (in *lines) haul() (*Haul, error) {
	in.next()
	if strings.HasPrefix(in.text, magic) {
		return in.native()
	}
	if !strings.HasPrefix(in.text, "@") {
		in.next() // apgsearch begins a log with its user's key
	}
	if _, ok := logHeaders[firstWord(in.text)]; ok {
		return in.log()
	}
	return nil, ErrFormat
}

// check tests what the catalogue relies on, whichever format h came from.
func (h *Haul) check() error {
	if _, err := h.Census.Seed(h.Seed); err != nil {
		return err
	}
	var total uint64
	for code, find := range h.Tally.Finds {
		if _, ok := object.KindOf(code); !ok {
			return fmt.Errorf("%.80q is not an object's code", code)
		}
		if find.Count == 0 || find.Count >= census.MaxIndex-total || len(h.Tally.Spans) == 0 {
			return fmt.Errorf("the count of %.80s is impossible", code)
		}
		total += find.Count
		if len(find.Samples) > census.MaxSamples || !slices.IsSorted(find.Samples) {
			return fmt.Errorf("the samples of %.80s are too many or out of order", code)
		}
	}
	return nil
}

// lines yields the lines that are not blank, without the space around them.
type lines struct {
	scanner  *bufio.Scanner
	text     string // "" at the end
	number   int
	ragged   bool // the last line has no line end
	searched int  // bytes of the next line, so that a long one is gone through once
}

// split ends a line at LF, CRLF or CR.
func (in *lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := len(data)
	if i := bytes.IndexAny(data[in.searched:], "\r\n"); i >= 0 {
		end = in.searched + i
	}
	switch rest := string(data[end:min(end+2, len(data))]); {
	case len(data) == 0, !atEOF && (rest == "" || rest == "\r"):
		in.searched = end
		return 0, nil, nil
	case rest == "\r\n":
		advance = end + 2
	default:
		advance = min(end+1, len(data))
	}
	in.searched, in.ragged = 0, advance == end
	return advance, data[:end], nil
}

func (in *lines) next() bool {
	for in.text = ""; in.text == "" && in.scanner.Scan(); in.number++ {
		in.text = strings.TrimSpace(in.scanner.Text())
	}
	return in.text != ""
}

func (in *lines) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", in.number, fmt.Errorf(format, args...))
}

func firstWord(text string) string {
	if end := strings.IndexAny(text, " \t"); end >= 0 {
		return text[:end]
	}
	return text
}

// cut parts a line into its first word and the rest.
func cut(text string) (word, rest string) {
	word = firstWord(text)
	return word, strings.TrimSpace(text[len(word):])
}

// numbers reads counts and indices, each of which is below census.MaxIndex.
func numbers(text string) ([]uint64, error) {
	var all []uint64
	for word := range strings.FieldsSeq(text) {
		n, err := strconv.ParseUint(word, 10, 63)
		if err != nil {
			return nil, fmt.Errorf("%.40q is not a whole number below 2^63", word)
		}
		all = append(all, n)
	}
	return all, nil
}
