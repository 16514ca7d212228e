// Package patfile reads and writes pattern files: RLE, plaintext, Life 1.05,
// Life 1.06 and macrocell. docs/files.md describes what is accepted.
package patfile

import (
	"errors"
	"fmt"

	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// What a file may hold.
const (
	MaxText  = 64 << 20   // bytes, after unzipping
	MaxCells = 10_000_000 // live cells
	// MaxCoordinate is how far a cell may lie from the origin. It keeps the
	// area of any box well inside 63 bits.
	MaxCoordinate = 1 << 30
)

// ErrTooLarge is wrapped by every error for a pattern past one of the limits.
var ErrTooLarge = errors.New("the pattern is too large")

var (
	errText  = fmt.Errorf("%w: it has more than %d MiB of text", ErrTooLarge, MaxText>>20)
	errCells = fmt.Errorf("%w: it has more than %d million live cells", ErrTooLarge, MaxCells/1_000_000)
	errFar   = fmt.Errorf("%w: it reaches more than %d cells from the origin", ErrTooLarge, MaxCoordinate)
)

// Format is a way of writing a pattern down.
type Format string

// The formats.
const (
	RLE       Format = "rle"
	Plaintext Format = "cells"
	Life105   Format = "life105"
	Life106   Format = "life106"
	Macrocell Format = "mc"
)

// Formats lists them all.
var Formats = []Format{RLE, Plaintext, Life105, Life106, Macrocell}

// File is a pattern with what a file says about it.
type File struct {
	Universe rule.Universe
	Cells    pattern.Pattern // on a bounded grid, the top left cell is (0, 0)
	Name     string
	Comments []string

	// Declared is the rule and grid that the file itself names, and zero if it
	// names none. Reading sets it; writing ignores it.
	Declared rule.Universe
}

// centre returns the cell of g that Golly calls (0, 0).
func centre(g rule.Grid) pattern.Cell { return pattern.Cell{X: g.Width / 2, Y: g.Height / 2} }
