package patfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// life reads Life 1.05, which has drawings placed by "#P x y", and Life 1.06,
// which has one cell a line. Files mix up the two headings, so lines speak for themselves.
func (p *parser) life() (err error) {
	p.placed = true
	var at pattern.Cell
	for err == nil && p.next() {
		switch line := p.line; {
		case len(line) == 0:
		case string(line) == "#P":
			at = pattern.Cell{}
		case bytes.HasPrefix(line, []byte("#P")) && bytes.IndexAny(line[2:3], " \t+-0123456789") == 0:
			at, err = parsePair(bytes.TrimSpace(line[2:]))
		case bytes.HasPrefix(line, []byte("#N")): // normal rules, not a name
			if p.ruleText == "" {
				p.ruleText = rule.Life.String()
			}
		case p.comment():
		case '0' <= line[0] && line[0] <= '9' || line[0] == '-' || line[0] == '+':
			var c pattern.Cell
			if c, err = parsePair(line); err == nil {
				err = p.run(c.X, c.Y, 1)
			}
		default:
			err = p.row(at, line, false)
			at.Y++
		}
	}
	if err != nil {
		return err
	}
	return p.declare()
}

// parsePair reads "x y".
func parsePair(text []byte) (pattern.Cell, error) {
	gap := func(c byte) bool { return c == ' ' || c == '\t' || c == ',' || c == ';' }
	end := 0
	for end < len(text) && !gap(text[end]) {
		end++
	}
	start := end
	for start < len(text) && gap(text[start]) {
		start++
	}
	c, err := parseCell(text[:end], text[start:])
	if err != nil && !errors.Is(err, ErrTooLarge) {
		return c, fmt.Errorf("%.30q is not a position: expected two whole numbers", text)
	}
	return c, err
}

func parseCell(xText, yText []byte) (pattern.Cell, error) {
	x, errX := strconv.Atoi(string(xText))
	y, errY := strconv.Atoi(string(yText))
	err := cmp.Or(errX, errY)
	if errors.Is(err, strconv.ErrRange) || min(x, y) < -MaxCoordinate || max(x, y) > MaxCoordinate {
		err = errFar
	}
	return pattern.Cell{X: x, Y: y}, err
}

// writeLife106 leaves out comments, which the format does not have. It names a
// rule only where silence would be wrong.
func writeLife106(w *writer, f File) {
	w.printf("#Life 1.06\n")
	if f.Universe != (rule.Universe{Rule: rule.Life}) {
		w.printf("#R %s\n", f.Universe)
	}
	origin := centre(f.Universe.Grid)
	for _, c := range f.Cells {
		w.text = append(strconv.AppendInt(w.text, int64(c.X-origin.X), 10), ' ')
		w.text = strconv.AppendInt(w.text, int64(c.Y-origin.Y), 10)
		w.endLine()
	}
}

// blockBits makes the blocks of Life 1.05 at most 64 cells a side, within its 80 columns.
const blockBits = 6

func writeLife105(w *writer, f File) {
	w.printf("#Life 1.05\n")
	w.comments(f, "#D ", "#D ")
	switch u := f.Universe; {
	case u == rule.Universe{Rule: rule.Life}:
		w.printf("#N\n")
	case u.Rule.LifeLike() && !u.Grid.Bounded():
		birth, survival, _ := strings.Cut(u.Rule.String()[1:], "/S")
		w.printf("#R %s/%s\n", survival, birth)
	default:
		w.printf("#R %s\n", u)
	}
	corner := f.Cells.Box().Min
	blockOf := func(c pattern.Cell) pattern.Cell {
		return pattern.Cell{X: (c.X - corner.X) >> blockBits, Y: (c.Y - corner.Y) >> blockBits}
	}
	cells := slices.Clone(f.Cells)
	slices.SortFunc(cells, func(a, b pattern.Cell) int {
		return cmp.Or(pattern.Compare(blockOf(a), blockOf(b)), pattern.Compare(a, b))
	})
	for len(cells) > 0 {
		n := 1
		for n < len(cells) && blockOf(cells[n]) == blockOf(cells[0]) {
			n++
		}
		block := cells[:n]
		at := block.Box().Min
		position := at.Sub(centre(f.Universe.Grid))
		w.printf("#P %d %d\n", position.X, position.Y)
		for ; len(block) > 0; at.Y++ {
			block = w.row(block, at, '*', 1)
		}
		cells = cells[n:]
	}
}
