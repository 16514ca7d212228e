package patfile

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

const (
	maxComments = 10_000 // lines kept
	maxLine     = 4096   // bytes in a header, and kept of a comment
)

// parser holds what the formats share: a cursor over the lines, and what has been read.
type parser struct {
	rest   []byte
	raw    []byte // the current line
	line   []byte // the same without the space around it
	number int    // of the current line, from 1; 0 when no one line is at fault

	file       File
	cells      []pattern.Cell // as many as its capacity allows
	population int

	ruleText string
	ruleLine int
	history  bool // odd states are alive and even ones dead

	placed bool         // the cells have Golly's own coordinates
	size   pattern.Cell // if not, the size of the box they were drawn in, when known
}

func newParser(text []byte, room int) *parser {
	return &parser{rest: text, cells: make([]pattern.Cell, 0, room)}
}

// next moves to the next line, and reports whether there is one.
func (p *parser) next() bool {
	if len(p.rest) == 0 {
		return false
	}
	p.raw, p.rest, _ = bytes.Cut(p.rest, []byte("\n"))
	p.line = bytes.TrimSpace(p.raw)
	p.number++
	return true
}

// nextData moves to the next line that is neither blank nor a comment.
func (p *parser) nextData() bool {
	for p.next() {
		if len(p.line) > 0 && !p.comment() {
			return true
		}
	}
	return false
}

func (p *parser) blame(err error) error {
	if p.number == 0 {
		return err
	}
	return fmt.Errorf("line %d: %w", p.number, err)
}

// unexpected is the error for the first character of text.
func unexpected(text []byte, wanted string) error {
	c, _ := utf8.DecodeRune(text)
	return fmt.Errorf("unexpected %q: %s", c, wanted)
}

// run records n live cells from (x, y) rightwards.
func (p *parser) run(x, y, n int) error {
	if p.population += n; p.population > MaxCells {
		return errCells
	}
	if min(x, y) < -MaxCoordinate || max(x, y) > MaxCoordinate || x+n-1 > MaxCoordinate {
		return errFar
	}
	if p.population <= cap(p.cells) {
		for i := range n {
			p.cells = append(p.cells, pattern.Cell{X: x + i, Y: y})
		}
	}
	return nil
}

var ruleComment = regexp.MustCompile(`^(?:[#!](?i:rule)\s*[:=]|#(?i:rule)\s|#[Rr]\s)(.*)|^#[Rr]([BbSs]?[\d/].*)`)

// comment reports whether the line is a comment, and takes note of what it says.
func (p *parser) comment() bool {
	line := p.line[:min(len(p.line), maxLine)]
	if len(line) == 0 || line[0] != '#' && line[0] != '!' {
		return false
	}
	if len(line) > 2 && line[1]|0x20 == 'r' && !looksLikePosition.Match(line) {
		if m := ruleComment.FindSubmatch(line); m != nil {
			p.ruleText, p.ruleLine = string(m[1])+string(m[2]), p.number
			return true
		}
	}
	name := ""
	switch {
	case hasPrefixFold(line, "!Name:"):
		name = string(line[len("!Name:"):])
	case line[0] == '!':
		p.keep(line[1:])
	case bytes.HasPrefix(line, []byte("#N ")):
		name = string(line[len("#N "):])
	case len(line) > 2 && strings.IndexByte("CcDO", line[1]) >= 0 && line[2] == ' ':
		p.keep(line[2:])
	case len(line) > 1 && line[1] == ' ':
		p.keep(line[1:])
	}
	if p.file.Name == "" {
		p.file.Name = strings.TrimSpace(name)
	}
	return true
}

func (p *parser) keep(comment []byte) {
	if len(p.file.Comments) < maxComments {
		p.file.Comments = append(p.file.Comments, string(bytes.TrimPrefix(comment, []byte(" "))))
	}
}

// declare reads the rule that the file has named so far, if any.
func (p *parser) declare() (err error) {
	text := strings.Trim(p.ruleText, " \t\"'")
	if text == "" {
		return nil
	}
	const suffix = "History"
	name, _, _ := strings.Cut(text, ":")
	if base := len(strings.TrimSpace(name)) - len(suffix); base > 0 && hasPrefixFold([]byte(name[base:]), suffix) {
		if _, err := rule.Parse(name[:base]); err == nil {
			p.history, text = true, name[:base]+text[len(name):]
		}
	}
	if p.file.Declared, err = rule.ParseUniverse(text); err != nil {
		p.number = p.ruleLine
	}
	return err
}

// place returns the shift that puts the cells where Golly would put them on g.
func (p *parser) place(cells pattern.Pattern, g rule.Grid) (pattern.Cell, error) {
	if !g.Bounded() || len(cells) == 0 {
		return pattern.Cell{}, nil
	}
	box := cells.Box()
	fits := func(shift pattern.Cell) bool { return g.Box().Union(box.Shift(shift)) == g.Box() }
	centred := func(width, height int) pattern.Cell {
		return centre(g).Sub(pattern.Cell{X: width / 2, Y: height / 2})
	}
	var shift pattern.Cell // a box that is empty or too large starts at the top left
	switch {
	case p.placed:
		shift = centre(g)
	case min(p.size.X, p.size.Y) > 0 && p.size.X <= g.Width && p.size.Y <= g.Height:
		shift = centred(p.size.X, p.size.Y)
	}
	if fits(shift) {
		return shift, nil
	}
	shift = centred(box.Width(), box.Height()).Sub(box.Min)
	switch {
	case !fits(shift):
		return shift, fmt.Errorf("a pattern of %dx%d does not fit a grid of %dx%d", box.Width(), box.Height(), g.Width, g.Height)
	case g == p.file.Declared.Grid:
		return shift, errors.New("the file places live cells outside its grid: correct the size in its header, or its position")
	}
	return shift, nil // the file's position was not meant for this grid
}
