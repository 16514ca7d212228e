package object

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"lifezoo/engine/pattern"
)

// The extended Wechsler format cuts a box into strips five rows high and
// writes each column of a strip as one digit, its top cell the lowest bit.
const (
	digits      = "0123456789abcdefghijklmnopqrstuvwxyz"
	stripHeight = 5
	longestGap  = 39 // blank columns that one "y" can skip

	// MaxSpan is the greatest width or height of a pattern that has a code.
	MaxSpan = 1 << 24
)

// encoder keeps its buffers between the many forms tried for one code.
type encoder struct {
	columns  []byte   // of every strip, for most patterns
	keys     []uint64 // strip, column and bit of each cell, for a very sparse one
	text     []byte
	strip, x int // where the text has got to
}

// encode writes cells that lie from (0, 0) up to size. The result is valid until the next call.
func (e *encoder) encode(cells []pattern.Cell, size pattern.Cell) []byte {
	e.text, e.strip, e.x = e.text[:0], 0, 0
	strips := (size.Y + stripHeight - 1) / stripHeight
	// Eight blank columns are passed at once, which beats sorting until very few are filled.
	if width := (size.X + 7) &^ 7; strips*width <= min(512*len(cells), 1<<26) {
		e.columns = slices.Grow(e.columns[:0], strips*width)[:strips*width] // left blank by the last call
		for _, c := range cells {
			e.columns[uint(c.Y)/stripHeight*uint(width)+uint(c.X)] |= 1 << (uint(c.Y) % stripHeight)
		}
		for strip := range strips {
			for x, row := 0, e.columns[strip*width:][:width]; x < width; x += 8 {
				for eight := binary.LittleEndian.Uint64(row[x:]); eight != 0; {
					i := bits.TrailingZeros64(eight) / 8
					e.write(strip, x+i, row[x+i])
					row[x+i], eight = 0, eight&^(0xff<<(8*i))
				}
			}
		}
		return e.text
	}
	e.keys = e.keys[:0]
	for _, c := range cells {
		e.keys = append(e.keys, uint64(c.Y/stripHeight)<<40|uint64(c.X)<<8|1<<(c.Y%stripHeight))
	}
	slices.Sort(e.keys)
	for i := 0; i < len(e.keys); {
		column := e.keys[i]
		for i++; i < len(e.keys) && e.keys[i]>>8 == column>>8; i++ {
			column |= e.keys[i]
		}
		e.write(int(column>>40), int(uint32(column>>8)), byte(column))
	}
	return e.text
}

func (e *encoder) write(strip, x int, column byte) {
	for ; e.strip < strip; e.strip++ {
		e.text, e.x = append(e.text, 'z'), 0
	}
	if x > e.x {
		e.skip(x - e.x)
	}
	e.text, e.x = append(e.text, digits[column&31]), x+1
}

func (e *encoder) skip(blanks int) {
	for ; blanks > longestGap; blanks -= longestGap {
		e.text = append(e.text, "yz"...)
	}
	if blanks >= 4 {
		e.text = append(e.text, 'y', digits[blanks-4])
	} else if blanks > 0 {
		e.text = append(e.text, "0wx"[blanks-1])
	}
}

// decode reads the format; ok is false if text breaks it.
func decode(text string) (p pattern.Pattern, ok bool) {
	var cells []pattern.Cell
	var at pattern.Cell
	for i := 0; i < len(text); i++ {
		switch digit := strings.IndexByte(digits, text[i]); {
		case digit < 0:
			return nil, false
		case digit < 1<<stripHeight:
			for column := uint(digit); column != 0; column &= column - 1 {
				cells = append(cells, pattern.Cell{X: at.X, Y: at.Y + bits.TrailingZeros(column)})
			}
			at.X++
		case text[i] == 'w':
			at.X += 2
		case text[i] == 'x':
			at.X += 3
		case text[i] == 'z':
			at = pattern.Cell{Y: at.Y + stripHeight}
		default:
			if i++; i == len(text) || strings.IndexByte(digits, text[i]) < 0 {
				return nil, false
			}
			at.X += 4 + strings.IndexByte(digits, text[i])
		}
	}
	return pattern.New(cells), len(cells) > 0 && at.Y < MaxSpan
}
