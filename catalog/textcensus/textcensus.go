// Package textcensus reads and writes Catagolue's textcensus files: CSV rows of
// a code and how often it was seen.
package textcensus

import (
	"bufio"
	"io"
	"strconv"
)

// Entry is one row.
type Entry struct {
	Code  string
	Count uint64
}

// Writer streams a textcensus, with a header and every field quoted.
type Writer struct{ w *bufio.Writer }

// NewWriter starts a textcensus. Catagolue puts the commonest objects first.
func NewWriter(w io.Writer) *Writer {
	buffered := bufio.NewWriter(w)
	_, _ = buffered.WriteString("\"apgcode\",\"occurrences\"\n") // a failure is remembered
	return &Writer{buffered}
}

// Write adds a row. No code holds a quote, so nothing is escaped.
func (w *Writer) Write(code string, count uint64) error {
	_, err := w.w.WriteString(`"` + code + `","` + strconv.FormatUint(count, 10) + "\"\n")
	return err
}

// Flush ends the file.
func (w *Writer) Flush() error { return w.w.Flush() }
