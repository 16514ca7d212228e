// Package soup turns a soup's name into its cells. Catalogues store names and
// not cells, so what a name gives can never change. docs/objects.md is the specification.
package soup

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"lifezoo/engine/census"
	"lifezoo/engine/pattern"
)

// Cells returns the soup of c with the given name.
func Cells(c census.Census, name string) (pattern.Pattern, error) {
	if c.Splits == 0 {
		return NewMaker(c, name).named([]byte(name), c.Density).Pattern(), nil
	}
	seed := strings.TrimRight(name, "0123456789")
	index, err := strconv.ParseUint(name[len(seed):], 10, 64)
	if err != nil || census.SoupName(seed, index) != name {
		return nil, fmt.Errorf("%.60q is not the name of a sweep's grid: it must end in the grid's index", name)
	}
	return NewMaker(c, seed).Bitmap(index).Pattern(), nil
}

// Maker makes the soups of one census and seed. It is for one goroutine.
type Maker struct {
	census   census.Census
	standard bool
	seed     int // the length of the seed in name
	name     []byte
	random   pattern.Box // the cells before the symmetry repeats them
	images   []image
	bytes    []byte
	start    pattern.Bitmap
	soup     pattern.Bitmap
}

// NewMaker returns the maker for a normalised census.
func NewMaker(c census.Census, seed string) *Maker {
	m := &Maker{census: c, standard: c.Standard(), seed: len(seed), name: []byte(seed)}
	m.random.Max = pattern.Cell{X: c.Width, Y: c.Height}
	if g := c.Grid; g.Bounded() {
		m.random = m.random.Shift(pattern.Cell{X: (g.Width - c.Width) / 2, Y: (g.Height - c.Height) / 2})
	}
	m.images = imagesOf(c.Symmetry, seed)
	m.bytes = make([]byte, (c.Width+7)/8*c.Height+7)
	return m
}

// Bitmap returns the soup with the given index. It is valid until the next call.
func (m *Maker) Bitmap(index uint64) *pattern.Bitmap {
	m.name = strconv.AppendUint(m.name[:m.seed], index, 10)
	return m.named(m.name, m.census.DensityOf(index))
}

func (m *Maker) named(name []byte, density float64) *pattern.Bitmap {
	if m.standard {
		hash := sha256.Sum256(name)
		for i := 0; i < len(hash); i += 8 {
			binary.LittleEndian.PutUint64(m.bytes[i:], bits.Reverse64(binary.BigEndian.Uint64(hash[i:])))
		}
	} else {
		stream(0).absorb(name).fill(m.bytes, density)
	}
	// Each row takes a whole number of bytes.
	m.start.Reset(m.random)
	width, words := m.random.Width(), m.start.Words
	for row := m.bytes; len(words) > 0; row, words = row[(width+7)/8:], words[m.start.Stride:] {
		for i := range m.start.Stride {
			words[i] = binary.LittleEndian.Uint64(row[8*i:]) & (1<<uint(width-64*i) - 1)
		}
	}
	if len(m.images) == 1 {
		return &m.start
	}
	m.repeat()
	return &m.soup
}

// Boards fills boards with the soups from the given index on. The census must
// be on a grid of at most 8x8.
func (m *Maker) Boards(boards []pattern.Board, from uint64) {
	var cells pattern.Board
	for range m.census.Height {
		cells = cells<<pattern.BoardSide | (1<<m.census.Width - 1)
	}
	corner := (pattern.BoardSide*m.random.Min.Y + m.random.Min.X) & 63
	share, sweep := shareOf(m.census.Density), m.census.Splits != 0
	// Ten names in a row differ only in their last digit, and a thousand in their last three.
	var stem stream
	for index, stemLength := from, -1; len(boards) > 0; {
		m.name = strconv.AppendUint(m.name[:m.seed], index, 10)
		last := len(m.name) - 1
		if stemLength < 0 || index%1000 == 0 {
			stemLength = max(m.seed, last-2)
			stem = stream(0).absorb(m.name[:stemLength])
		}
		tens := stem.absorb(m.name[stemLength:last])
		for digit := m.name[last]; digit <= '9' && len(boards) > 0; digit++ {
			if sweep {
				share = shareOf(m.census.DensityOf(index))
			}
			s := tens.add(digit)
			boards[0], boards = s.cells(share)&cells<<corner, boards[1:]
			index++
		}
	}
}
