package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"lifezoo/catalog"
	"lifezoo/catalog/names"
	"lifezoo/engine/patfile"
	"lifezoo/engine/rule"
)

// universeFlags are the census flags that put a PATTERN in another rule or on another grid.
var universeFlags = []string{"rule", "grid", "wrap"}

// patternHelp ends the description of each command that takes a PATTERN.
const patternHelp = `

	A PATTERN is a file, - for standard input, an object's code or name, or a famous pattern such as acorn.
	A file may be RLE, plaintext, Life 1.05, Life 1.06 or macrocell, gzipped or not.
	--rule and --grid take the place of its own.`

// inputName is how messages name a file argument.
func inputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// readInput gives read the file at path, or stdin for "-". Its errors name the file.
func readInput[T any](e *env, path string, read func(io.Reader) (T, error)) (value T, err error) {
	if path == "-" {
		if file, ok := e.stdin.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
			e.notice("Reading from the terminal: paste the text, then press Enter and Ctrl-D.")
		}
		value, err = read(e.stdin)
	} else {
		var file *os.File
		if file, err = os.Open(path); err == nil {
			defer file.Close()
			value, err = read(file)
		}
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return value, fmt.Errorf("cannot read %s: %w", inputName(path), pathErr.Err)
	} else if err != nil && !errors.As(err, new(usageError)) {
		return value, fmt.Errorf("%s: %w", inputName(path), err)
	}
	return value, err
}

// readPattern returns what a PATTERN stands for: "-", a file, an OBJECT or a
// famous pattern, in that order. It heeds universeFlags.
func (e *env) readPattern(arg string, flags *censusFlags) (patfile.File, error) {
	if _, err := flags.givenGrid(); err != nil {
		return patfile.File{}, err
	}
	read := func(r io.Reader) (patfile.File, error) { return patfile.ReadIn(r, flags.universe) }
	info, statErr := os.Stat(arg)
	if arg == "-" || statErr == nil && !info.IsDir() {
		f, err := readInput(e, arg, read)
		if err == nil && f.Declared != (rule.Universe{}) && f.Declared != f.Universe {
			e.notice("Using %s, though %s names %s.", f.Universe, inputName(arg), f.Declared)
		}
		return f, err
	}

	f, err := e.namedPattern(arg, flags)
	if unknown, ok := errors.AsType[unknownObjectError](err); ok {
		if statErr == nil || strings.ContainsAny(arg, `./\`) {
			return readInput(e, arg, read) // which says what is wrong with the path
		}
		return f, fmt.Errorf("no file, code or name is %.60q; %s", arg,
			suggest(arg, slices.Concat(unknown.known, names.FamousNames()), "'lifezoo list' shows the objects in the catalogue"))
	} else if err != nil {
		return f, err
	}
	// By way of RLE, it lands on another grid just as its file would.
	placed, err := read(strings.NewReader(f.RLE()))
	if placed.Universe.Rule == f.Universe.Rule { // in another rule the shape is another thing
		placed.Name = f.Name
	}
	placed.Comments = nil
	return placed, err
}

// namedPattern returns the cells of an OBJECT or a famous pattern, in its own universe.
func (e *env) namedPattern(text string, flags *censusFlags) (patfile.File, error) {
	entry, _, err := e.findObject(text, flags)
	if code, ok := names.Code(rule.Life, text); ok && err != nil && flags.rule != nil && flags.rule.Rule != rule.Life {
		entry, err = &catalog.Object{Rule: rule.Life, Code: code}, nil // one of Life's shapes, to try in that rule
	}
	if name, cells, ok := names.Famous(text); ok && errors.As(err, new(unknownObjectError)) {
		return patfile.File{Universe: rule.Universe{Rule: rule.Life}, Cells: cells, Name: name}, nil
	} else if err != nil {
		return patfile.File{}, err
	}
	x, err := newExhibit(entry)
	if err == nil && len(x.cells) == 0 {
		err = x.noCells()
	}
	f := bareFile(x.universe, x.cells)
	f.Name = cmp.Or(entry.CommonName(), shortCode(entry.Code))
	return f, err
}
