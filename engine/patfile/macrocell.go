package patfile

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strconv"

	"lifezoo/engine/pattern"
)

const (
	leafLevel = 3         // a leaf is 8x8
	maxLevel  = 62        // the largest square whose corners are ints
	maxNodes  = 5_000_000 // more than a real file of MaxText holds
)

// node is a square of side 2^level: a leaf, or four smaller nodes.
type node struct {
	parts      [4]uint32 // the numbers of the NW, NE, SW and SE quarters; for a leaf, its cells in the first two
	population uint32    // stops counting just past MaxCells
	level      uint8
	leaf       bool
}

// newLeaf takes the cell (x, y) from bit 8y+x.
func newLeaf(level uint8, cells uint64) node {
	return node{[4]uint32{uint32(cells), uint32(cells >> 32)}, uint32(bits.OnesCount64(cells)), level, true}
}

// rootCorner is the top left of the whole tree, whose SE quarter starts at (0, 1).
func rootCorner(level int) pattern.Cell {
	return pattern.Cell{X: -1 << (level - 1), Y: -1<<(level-1) + 1}
}

func (p *parser) macrocell() error {
	p.placed = true
	p.nextData() // [M2]
	more := p.nextData()
	if err := p.declare(); err != nil || !more {
		return err
	}
	nodes := make([]node, 1, min(bytes.Count(p.rest, []byte("\n"))+2, maxNodes)+1) // node 0 is empty space
	first := p.number
	for ; more; more = p.nextData() {
		n, err := p.node(nodes)
		if err != nil {
			return err
		}
		if len(nodes) > maxNodes {
			return fmt.Errorf("%w: it has more than %d million nodes", ErrTooLarge, maxNodes/1_000_000)
		}
		nodes = append(nodes, n)
	}
	root := nodes[len(nodes)-1]
	switch {
	case p.ruleLine > first:
		p.number = p.ruleLine
		return errors.New("the rule must come before the nodes")
	case slices.ContainsFunc(nodes[1:len(nodes)-1], func(n node) bool { return n.level >= root.level }):
		return errors.New("the last node is not the largest: the file is cut short")
	}
	p.number = 0
	switch {
	case root.population > MaxCells:
		return errCells
	case root.population == 0:
		return nil
	case root.level > maxLevel:
		return errFar
	case int(root.population) > cap(p.cells):
		p.cells = make([]pattern.Cell, 0, root.population)
	}
	return p.expand(nodes, &root, rootCorner(int(root.level)))
}

// node reads the current line, which may refer to the earlier nodes.
func (p *parser) node(earlier []node) (node, error) {
	if c := p.line[0]; c < '0' || c > '9' {
		return parseLeaf(p.line)
	}
	var numbers [5]int
	count := 0
	for field := range bytes.FieldsSeq(p.line) {
		number, err := strconv.Atoi(string(field))
		if count++; err != nil || number < 0 || count > len(numbers) {
			count = 0
			break
		}
		numbers[count-1] = number
	}
	if count != len(numbers) || numbers[0] == 0 {
		return node{}, fmt.Errorf("%.30q is not a node: expected a level and four numbers", p.line)
	}
	if numbers[0] > 255 {
		return node{}, errFar
	}
	n := node{level: uint8(numbers[0])}
	if n.level == 1 { // the leaf of a multi-state file: four states
		var cells uint64
		for i, state := range numbers[1:] {
			if state > 1 && !p.history {
				return n, fmt.Errorf("the rule has no state %d", state)
			}
			cells |= uint64(state&1) << (i/2*8 + i%2)
		}
		return newLeaf(1, cells), nil
	}
	for i, part := range numbers[1:] {
		switch {
		case part >= len(earlier):
			return n, fmt.Errorf("node %d is not defined yet", part)
		case part != 0 && earlier[part].level != n.level-1:
			return n, fmt.Errorf("node %d is not a quarter of the size of this one", part)
		}
		n.parts[i] = uint32(part)
		n.population = min(n.population+earlier[part].population, MaxCells+1)
	}
	return n, nil
}

func parseLeaf(line []byte) (node, error) {
	var cells uint64
	x, y := 0, 0
	for i, c := range line {
		switch {
		case c == '$':
			x, y = 0, y+1
			continue
		case c != '.' && c != '*':
			return node{}, unexpected(line[i:], "a leaf has . for dead, * for alive and $")
		case x >= 8 || y >= 8:
			return node{}, errors.New("the leaf is larger than 8x8")
		case c == '*':
			cells |= 1 << (8*y + x)
		}
		x++
	}
	return newLeaf(leafLevel, cells), nil
}

func (p *parser) expand(nodes []node, n *node, corner pattern.Cell) error {
	if n.leaf {
		for cells := uint64(n.parts[0]) | uint64(n.parts[1])<<32; cells != 0; cells &= cells - 1 {
			bit := bits.TrailingZeros64(cells)
			if err := p.run(corner.X+bit%8, corner.Y+bit/8, 1); err != nil {
				return err
			}
		}
		return nil
	}
	for i, part := range n.parts {
		if quarter := &nodes[part]; quarter.population > 0 {
			offset := pattern.Cell{X: i % 2, Y: i / 2}.Times(1 << (n.level - 1))
			if err := p.expand(nodes, quarter, corner.Add(offset)); err != nil {
				return err
			}
		}
	}
	return nil
}

func writeMacrocell(w *writer, f File) {
	w.printf("[M2] (lifezoo)\n#R %s\n", f.Universe)
	w.comments(f, "#N ", "#C ")
	origin := centre(f.Universe.Grid)
	box := f.Cells.Box().Shift(pattern.Cell{}.Sub(origin))
	top := leafLevel + 1
	for 1<<(top-1) < max(-box.Min.X, box.Max.X, 1-box.Min.Y, box.Max.Y-1) {
		top++
	}
	corner := rootCorner(top).Add(origin)
	leaves := map[pattern.Cell]uint64{}
	for _, c := range f.Cells {
		c = c.Sub(corner)
		leaves[pattern.Cell{X: c.X / 8, Y: c.Y / 8}] |= 1 << (c.Y%8*8 + c.X%8)
	}
	written := 0
	squares := writeLevel(leaves, &written, w.leaf)
	for level := leafLevel + 1; level <= top; level++ {
		squares = writeLevel(squares, &written, func(parts [4]int) {
			w.printf("%d %d %d %d %d\n", level, parts[0], parts[1], parts[2], parts[3])
		})
	}
}

// writeLevel writes each distinct square once, and returns the squares of the level above.
func writeLevel[S comparable](squares map[pattern.Cell]S, written *int, write func(S)) map[pattern.Cell][4]int {
	numbers := map[S]int{}
	above := map[pattern.Cell][4]int{}
	for _, at := range slices.SortedFunc(maps.Keys(squares), pattern.Compare) {
		square := squares[at]
		if numbers[square] == 0 {
			write(square)
			*written++
			numbers[square] = *written
		}
		parent := pattern.Cell{X: at.X / 2, Y: at.Y / 2}
		parts := above[parent]
		parts[at.Y%2*2+at.X%2] = numbers[square]
		above[parent] = parts
	}
	return above
}

func (w *writer) leaf(cells uint64) {
	for ; cells != 0; cells >>= 8 {
		for row := uint8(cells); row != 0; row >>= 1 {
			w.text = append(w.text, ".*"[row&1])
		}
		w.text = append(w.text, '$')
	}
	w.endLine()
}
