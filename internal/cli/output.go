package cli

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"time"

	"lifezoo/internal/safetext"
)

// buffered gives fill a buffered writer, and flushes it if fill succeeds.
func buffered(w io.Writer, fill func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(w, 1<<15)
	if err := fill(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

func marshal(value any, indent string) ([]byte, error) {
	var document bytes.Buffer
	encoder := json.NewEncoder(&document)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(value)
	return safetext.JSON(document.Bytes()), err
}

// writeJSON writes one value, indented.
func writeJSON(w io.Writer, value any) error {
	document, err := marshal(value, "  ")
	if err == nil {
		_, err = w.Write(document)
	}
	return err
}

// jsonArray streams an array with one element a line.
type jsonArray struct {
	w       *bufio.Writer
	started bool
}

func newJSONArray(w io.Writer) *jsonArray { return &jsonArray{w: bufio.NewWriterSize(w, 1<<15)} }

func (a *jsonArray) add(value any) error {
	element, err := marshal(value, "")
	if err != nil {
		return err
	}
	before := ",\n  "
	if !a.started {
		before, a.started = "[\n  ", true
	}
	_, err = fmt.Fprintf(a.w, "%s%s", before, bytes.TrimSpace(element))
	return err
}

// close ends the array and flushes it.
func (a *jsonArray) close() error {
	end := "\n]"
	if !a.started {
		end = "[]"
	}
	fmt.Fprintln(a.w, end)
	return a.w.Flush()
}

// csvRows streams CSV.
type csvRows struct {
	w      *csv.Writer
	fields []string
}

func newCSV(w io.Writer, header ...string) *csvRows {
	rows := &csvRows{w: csv.NewWriter(bufio.NewWriterSize(w, 1<<15))}
	_ = rows.w.Write(header) // a failed write is remembered until close
	return rows
}

// add writes a row. Strings are made safe for a spreadsheet, times are written
// as in JSON, and nil is an empty field.
func (c *csvRows) add(values ...any) error {
	c.fields = c.fields[:0]
	for _, value := range values {
		var field string
		switch v := value.(type) {
		case nil:
		case string:
			field = safetext.Cell(v)
		case float64:
			field = strconv.FormatFloat(v, 'f', -1, 64)
		case time.Time:
			field = jsonTime(v).Format(time.RFC3339)
		default:
			field = fmt.Sprint(v)
		}
		c.fields = append(c.fields, field)
	}
	return c.w.Write(c.fields)
}

// close flushes the rows.
func (c *csvRows) close() error {
	c.w.Flush()
	return c.w.Error()
}

// jsonTime returns t as scripts get it: in UTC, to the second.
func jsonTime(t time.Time) time.Time { return t.UTC().Truncate(time.Second) }
