package pattern

import "math/bits"

// Board is 8x8 cells in a word: cell (x, y) is bit 8y+x.
type Board = uint64

// BoardSide is the width and height of a Board.
const BoardSide = 8

// FromBoard returns the live cells of a board.
func FromBoard(b Board) Pattern { return AppendWord(nil, b, BoardSide, Cell{}) }

// Board returns p as a board, if it lies within one.
func (p Pattern) Board() (b Board, fits bool) {
	for _, c := range p {
		if uint(c.X|c.Y) >= BoardSide {
			return 0, false
		}
		b |= 1 << (BoardSide*c.Y + c.X)
	}
	return b, true
}

// Bitmap is a rectangle of cells, each row in whole words with bit 0 leftmost.
type Bitmap struct {
	Box    Box
	Stride int // words in a row
	Words  []uint64
}

// Reset makes m the dead cells of a box, reusing its memory.
func (m *Bitmap) Reset(box Box) {
	m.Box, m.Stride = box, (box.Width()+63)/64
	m.Words = append(m.Words[:0], make([]uint64, m.Stride*box.Height())...)
}

// Pattern returns the live cells.
func (m *Bitmap) Pattern() (p Pattern) {
	for i, word := range m.Words {
		p = AppendWord(p, word, 64, m.Box.Min.Add(Cell{i % m.Stride * 64, i / m.Stride}))
	}
	return p
}

// AppendWord appends the set bits of a word that holds rows of the given
// width, its bit 0 being the cell at corner.
func AppendWord(cells []Cell, word uint64, width int, corner Cell) []Cell {
	for ; word != 0; word &= word - 1 {
		i := bits.TrailingZeros64(word)
		cells = append(cells, Cell{corner.X + i%width, corner.Y + i/width})
	}
	return cells
}
