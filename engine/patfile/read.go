package patfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"

	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
	"lifezoo/internal/textfile"
)

// Read reads a pattern in any format, gzipped or not, telling them apart by
// content. A file that names no rule is Life on the plane.
func Read(r io.Reader) (File, error) {
	return ReadIn(r, func(u rule.Universe) (rule.Universe, error) { return u, nil })
}

// ReadIn is Read, but puts the pattern in the universe that choose returns when
// it is given the file's own. That must still be one that is supported.
func ReadIn(r io.Reader, choose func(rule.Universe) (rule.Universe, error)) (File, error) {
	text, err := textfile.Read(r, MaxText)
	if errors.Is(err, textfile.ErrTooLong) {
		return File{}, errText
	} else if err != nil {
		return File{}, err
	}
	parse, err := detect(text)
	if err != nil {
		return File{}, err
	}
	// Cells that overflow the first guess are only counted. So a file past the
	// limit costs no memory, and one below it gets exactly what it needs.
	p := newParser(text, min(len(text), 1<<20))
	if err = parse(p); err == nil && p.population > len(p.cells) {
		p = newParser(text, p.population)
		err = parse(p)
	}
	if err != nil {
		return File{}, p.blame(err)
	}
	f := p.file
	if f.Universe, err = choose(cmp.Or(f.Declared, rule.Universe{Rule: rule.Life})); err != nil {
		return File{}, err
	}
	f.Cells = pattern.New(p.cells)
	shift, err := p.place(f.Cells, f.Universe.Grid)
	if err != nil {
		return File{}, err
	}
	for i, c := range f.Cells {
		f.Cells[i] = c.Add(shift)
	}
	return f, nil
}

var (
	looksLikeHeader   = regexp.MustCompile(`(?i)^(x|y|rule)[\s\pZ]*=`)
	looksLikeCell     = regexp.MustCompile(`^[-+]?\d+[\s,;]+[-+]?\d+$`)
	looksLikeDrawing  = regexp.MustCompile(`^[.Oo*Xx ]+$|^\.+[O*][^$!]*$`)
	looksLikeRuns     = regexp.MustCompile(`^[\d$ ]*[boxyzA.][\dboxyzA.$ ]*(!.*)?$|^\d*[bo]+\d*\$`)
	looksLikePosition = regexp.MustCompile(`^#[PR]\s*([-+]?\d+)[\s,]+([-+]?\d+)$`)
)

// detect chooses a parser by the first line that only one format could have.
func detect(text []byte) (func(*parser) error, error) {
	var noRows func(*parser) error
	drawing := (*parser).plaintext
	p := newParser(text, 0)
	for p.next() {
		switch line := p.line[:min(len(p.line), 80)]; {
		case len(line) == 0:
		case hasPrefixFold(line, "#Life 1.0"):
			return (*parser).life, nil
		case hasPrefixFold(line, "#MCell"):
			return nil, errors.New("the MCell format is not supported: save the pattern as RLE")
		case line[0] == '#':
			if bytes.HasPrefix(line, []byte("#P ")) {
				drawing = (*parser).life
			}
		case line[0] == '!':
			noRows = (*parser).plaintext
		case hasPrefixFold(line, "[M2]"):
			return (*parser).macrocell, nil
		case looksLikeHeader.Match(line):
			return (*parser).rle, nil
		case looksLikeCell.Match(line):
			return (*parser).life, nil
		case looksLikeDrawing.Match(line):
			return drawing, nil
		case looksLikeRuns.Match(line):
			return (*parser).rle, nil
		case bytes.IndexByte(line, 0) >= 0:
			return nil, errors.New("it is not a pattern file: it is not text in UTF-8, or in UTF-16 with a byte-order mark")
		case noRows != nil:
			return noRows, nil // which will say what is wrong with this row
		default:
			return nil, p.blame(fmt.Errorf("%.30q is not RLE, plaintext, Life 1.05, Life 1.06 or macrocell (a comment starts with #)", line))
		}
	}
	if noRows == nil {
		return nil, errors.New("there is no pattern in it")
	}
	return noRows, nil
}

func hasPrefixFold(line []byte, prefix string) bool {
	return len(line) >= len(prefix) && bytes.EqualFold(line[:len(prefix)], []byte(prefix))
}
