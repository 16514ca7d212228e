package patfile

import (
	"io"
	"iter"
	"slices"
	"strconv"

	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

func writeRLE(w *writer, f File) {
	writeRows(w, f, f.Cells.Box(), slices.Values([]pattern.Pattern{f.Cells}))
}

// WriteRows is Write as RLE for cells that come a row or more at a time, in
// place of f.Cells. box is the box around them all.
func WriteRows(out io.Writer, f File, box pattern.Box, rows iter.Seq[pattern.Pattern]) error {
	w := &writer{out: out}
	writeRows(w, f, box, rows)
	w.flush()
	return w.err
}

func writeRows(w *writer, f File, box pattern.Box, rows iter.Seq[pattern.Pattern]) {
	box = frame(f, box)
	r := RLEWriter{w: w, left: box.Min.X, at: box.Min}
	if box.Min != (pattern.Cell{}) {
		r.Position(box.Min)
	}
	r.Comments(f.Name, f.Comments...)
	r.Header(box, f.Universe)
	for cells := range rows {
		r.Add(cells)
	}
	r.End()
}

// RLEWriter writes the parts of an RLE file one by one, for a pattern too large
// to hold. They may go to different writers, and be joined in the order of the methods here.
type RLEWriter struct {
	w      *writer
	left   int
	at     pattern.Cell // the next cell that a run would describe
	column int
}

// NewRLEWriter returns a writer for a pattern whose box starts at (0, 0).
func NewRLEWriter(out io.Writer) *RLEWriter { return &RLEWriter{w: &writer{out: out}} }

// Position tells Golly where the top left of the box is.
func (r *RLEWriter) Position(corner pattern.Cell) {
	r.w.printf("#CXRLE Pos=%d,%d\n", corner.X, corner.Y)
}

// Comments writes a name, unless it is empty, and comments.
func (r *RLEWriter) Comments(name string, comments ...string) {
	r.w.comments(File{Name: name, Comments: comments}, "#N ", "#C ")
}

// Header writes the line that gives the size and the rule.
func (r *RLEWriter) Header(box pattern.Box, u rule.Universe) {
	r.w.printf("x = %d, y = %d, rule = %s\n", box.Width(), box.Height(), u)
}

// Add writes cells, which must follow the earlier ones in reading order.
func (r *RLEWriter) Add(cells pattern.Pattern) {
	for len(cells) > 0 {
		first, n := cells[0], 1
		for n < len(cells) && cells[n] == (pattern.Cell{X: first.X + n, Y: first.Y}) {
			n++
		}
		if first.Y > r.at.Y {
			r.run(first.Y-r.at.Y, '$')
			r.at.X = r.left
		}
		r.run(first.X-r.at.X, 'b')
		r.run(n, 'o')
		r.at, cells = pattern.Cell{X: first.X + n, Y: first.Y}, cells[n:]
	}
}

// End follows the last cells.
func (r *RLEWriter) End() {
	r.run(1, '!')
	r.w.endLine()
}

// Flush passes on what is still held, and returns the first error in writing.
func (r *RLEWriter) Flush() error {
	r.w.flush()
	return r.w.err
}

func (r *RLEWriter) run(n int, tag byte) {
	if n == 0 {
		return
	}
	var space [24]byte
	item := space[:0]
	if n > 1 {
		item = strconv.AppendInt(item, int64(n), 10)
	}
	item = append(item, tag)
	if r.column += len(item); r.column > lineWidth {
		r.w.endLine()
		r.column = len(item)
	}
	r.w.text = append(r.w.text, item...)
}
