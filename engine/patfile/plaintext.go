package patfile

import (
	"bytes"
	"errors"
	"fmt"
	"unicode"

	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

func (p *parser) plaintext() error {
	// Some drawings have spaces for dead cells. Beside dots, they are only a margin.
	dotted := false
	for ahead := (parser{rest: p.rest}); !dotted && ahead.nextData(); {
		dotted = bytes.IndexByte(ahead.line, '.') >= 0
	}
	y, margin := 0, 0
	for p.next() {
		if p.comment() || y == 0 && len(p.line) == 0 {
			continue
		}
		if len(p.line) > 0 {
			row := bytes.TrimRightFunc(p.raw, unicode.IsSpace)
			if dotted {
				if y == 0 {
					margin = len(row) - len(p.line)
				} else if len(row)-len(p.line) != margin {
					return errors.New("this row is not indented like the first: use . for dead cells")
				}
				row = p.line
			}
			if err := p.row(pattern.Cell{Y: y}, row, !dotted); err != nil {
				return err
			}
			p.size = pattern.Cell{X: max(p.size.X, len(row)), Y: y + 1}
		}
		y++
	}
	return p.declare()
}

// row reads one row of a drawing that starts at the given cell.
func (p *parser) row(at pattern.Cell, row []byte, spaces bool) error {
	for i, c := range row {
		switch {
		case c == '.' || c == ' ' && spaces:
		case c == 'O' || c == '*' || c == 'o' || c == 'X' || c == 'x':
			if err := p.run(at.X+i, at.Y, 1); err != nil {
				return err
			}
		default:
			return unexpected(row[i:], "a row has . for dead cells and O or * for live ones")
		}
	}
	return nil
}

// maxPadded is the largest drawing whose rows are all filled out with dots.
const maxPadded = 1 << 20

func writePlaintext(w *writer, f File) {
	box := frame(f, f.Cells.Box())
	if box.Empty() {
		box = pattern.Cell{}.Box()
	}
	size := box.Width() + 2*box.Height()
	for i, c := range f.Cells {
		if i+1 == len(f.Cells) || f.Cells[i+1].Y != c.Y {
			size += c.X - box.Min.X
		}
	}
	if size > MaxText {
		w.err = fmt.Errorf("%w for plaintext: %dx%d cells take more than %d MiB, so use RLE", ErrTooLarge, box.Width(), box.Height(), MaxText>>20)
		return
	}
	w.comments(f, "!Name: ", "! ")
	if f.Universe != (rule.Universe{Rule: rule.Life}) {
		w.printf("!Rule: %s\n", f.Universe)
	}
	// The first row is always whole, so that the drawing gives the size of its box.
	cells, width := f.Cells, box.Width()
	for y := box.Min.Y; y < box.Max.Y; y++ {
		cells = w.row(cells, pattern.Cell{X: box.Min.X, Y: y}, 'O', width)
		if box.Width()*box.Height() > maxPadded {
			width = 1
		}
	}
}

// row draws the leading cells that lie in at's row, at least width characters
// wide, and returns the others.
func (w *writer) row(cells pattern.Pattern, at pattern.Cell, alive byte, width int) pattern.Pattern {
	x := at.X
	for ; len(cells) > 0 && cells[0].Y == at.Y; cells = cells[1:] {
		w.dots(cells[0].X - x)
		w.text = append(w.text, alive)
		x = cells[0].X + 1
	}
	w.dots(at.X + width - x)
	w.endLine()
	return cells
}

func (w *writer) dots(n int) {
	for range n {
		w.text = append(w.text, '.')
	}
}
