package object

import (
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
	keys []uint64
	text []byte
}

// encode writes the images of p's cells, which must not be negative.
// The result is valid until the next call.
func (e *encoder) encode(p pattern.Pattern, image func(pattern.Cell) pattern.Cell) []byte {
	e.keys, e.text = e.keys[:0], e.text[:0]
	for _, c := range p {
		c = image(c)
		e.keys = append(e.keys, uint64(c.Y/stripHeight)<<40|uint64(c.X)<<8|1<<(c.Y%stripHeight))
	}
	slices.Sort(e.keys)
	strip, x := 0, 0
	for i := 0; i < len(e.keys); {
		column := e.keys[i]
		for i++; i < len(e.keys) && e.keys[i]>>8 == column>>8; i++ {
			column |= e.keys[i]
		}
		for ; strip < int(column>>40); strip++ {
			e.text, x = append(e.text, 'z'), 0
		}
		at := int(uint32(column >> 8))
		e.skip(at - x)
		e.text, x = append(e.text, digits[column&31]), at+1
	}
	return e.text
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
