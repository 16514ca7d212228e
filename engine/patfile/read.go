package patfile

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// Read reads a pattern in any format, gzipped or not, telling them apart by
// content. A file that names no rule is Life on the plane.
func Read(r io.Reader) (File, error) { return ReadIn(r, rule.Universe{}) }

// ReadIn is Read, but puts the pattern in u whatever rule and grid the file
// names, so long as that one is supported. A zero u leaves the choice to the file.
func ReadIn(r io.Reader, u rule.Universe) (File, error) {
	text, err := readText(r)
	if err != nil {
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
	f.Universe = cmp.Or(u, f.Declared, rule.Universe{Rule: rule.Life})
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

// readText returns r's text as UTF-8 with "\n" for every kind of line end.
func readText(r io.Reader) ([]byte, error) {
	buffered := bufio.NewReaderSize(r, 64<<10)
	r = buffered
	magic, err := buffered.Peek(2)
	if err != nil && err != io.EOF {
		return nil, err
	}
	zipped := string(magic) == "\x1f\x8b"
	if zipped {
		if r, err = gzip.NewReader(r); err != nil {
			return nil, fmt.Errorf("the gzip data is damaged: %w", err)
		}
	}
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxText+1))
	switch {
	case err != nil && zipped:
		return nil, fmt.Errorf("the gzip data is damaged: %w", err)
	case err != nil:
		return nil, err
	case len(text) > MaxText:
		return nil, errText
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		text = unixLines(text)
	}
	return bytes.TrimRight(text, "\x1a"), nil // DOS ended its files so
}

// unixLines rewrites CRLF and CR as LF, in place.
func unixLines(text []byte) []byte {
	n := 0
	for i, c := range text {
		if c == '\r' {
			if after := text[i+1:]; bytes.HasPrefix(after, []byte("\n")) || bytes.HasPrefix(after, []byte("\r\n")) {
				continue
			}
			c = '\n'
		}
		text[n] = c
		n++
	}
	return text[:n]
}

var (
	looksLikeHeader   = regexp.MustCompile(`(?i)^(x|y|rule)[\s\pZ]*=`)
	looksLikeCell     = regexp.MustCompile(`^[-+]?\d+[\s,;]+[-+]?\d+$`)
	looksLikeDrawing  = regexp.MustCompile(`^[.Oo*Xx ]+$|^\.+[O*][^$!]*$`)
	looksLikeRuns     = regexp.MustCompile(`^[\d$ ]*[boxA.][\dboxA.$ ]*(!.*)?$|^\d*[bo]+\d*\$`)
	looksLikePosition = regexp.MustCompile(`^#[PR]\s*([-+]?\d+)[\s,]+([-+]?\d+)$`)
)

// detect chooses a parser by the first line that only one format could have.
func detect(text []byte) (func(*parser) error, error) {
	if bytes.HasPrefix(text, []byte("PK\x03\x04")) {
		return nil, errors.New("a zip archive is not supported: unpack it first")
	}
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
