package main

import "slices"

// machine is what the description needs to know of an instruction set.
type machine struct {
	name      string
	lanes     int
	registers int  // vector registers; 0 leaves them to the Go compiler
	ternary   bool // it has AVX-512's ternary logic, rotations and byte tests
	blends    bool // choosing bytes by a mask is one instruction
	operands  bool // an operation can take one input straight from memory
	selects   bool // choosing bits by a mask is one instruction
}

type opcode int

const (
	opLoad opcode = iota
	opStore
	opStoreLiveBytes // a word with a bit for each byte that is not zero
	opAnd
	opOr
	opXor
	opAndNot  // in[0] &^ in[1]
	opSelect  // in[1] where in[0] is set, else in[2]
	opBlend   // in[0] where in[2], a mask of whole bytes, is set, else in[1]
	opTernary // n is the truth table
	opLeft    // each word << n
	opRight
	opLeftBy // each word << in[1]
	opRightBy
	opTurn // each word rotated left by n = ±1
	opTurnRightBy
	opRotate // lane i moves to lane i+n, for n = ±1
	opMove
	opSetMask   // mask register n gets a bit for each byte of in[0]&in[1] that is not zero
	opMaskBlend // in[0] where mask register n is set, else in[1]
	opMaskStore // the bytes of in[0] where mask register n is set
)

// op is one vector operation, and stands for its result.
type op struct {
	code opcode
	in   [3]*op
	n    int
	at   address
}

type value = *op

// stores reports whether o is done for its effect, and gives no vector.
func (o *op) stores() bool {
	return o.code == opStore || o.code == opStoreLiveBytes || o.code == opSetMask || o.code == opMaskStore
}

// block is straight-line vector code. No value outlives its block. Equal
// operations are made once, so loads see memory as it was before the block's stores.
type block struct {
	machine
	ops  []*op
	made map[op]*op
	// While a function is being fused, values are its truth tables and nothing is emitted.
	fusing bool
	// The window's columns are left where its tiles have them, and wrap round like its rows.
	wraps bool
	// A masked store is less work than a load, a blend and a store, but a load that soon follows must wait for it.
	masksStores bool
	masks       [][2]value // those given a mask register, in turn

	stage  int // of a Round, being described
	planes []namedPlane
}

func (b *block) emit(o op) value {
	if b.fusing {
		x, y := o.in[0].n, o.in[1].n
		return &op{n: map[opcode]int{opAnd: x & y, opOr: x | y, opXor: x ^ y}[o.code]}
	}
	if swapped := (op{code: opXor, in: [3]value{o.in[1], o.in[0]}}); o.code == opXor && b.made[swapped] != nil {
		return b.made[swapped]
	}
	if b.made[o] == nil {
		b.made[o] = &o
		b.ops = append(b.ops, &o)
	}
	return b.made[o]
}

func (b *block) load(a array, vector int) value {
	return b.emit(op{code: opLoad, at: address{a, vector * b.lanes}})
}

func (b *block) plane(a array) plane { return func(j int) value { return b.load(a, j) } }

// constant loads from an array that has room for the widest vectors.
func (b *block) constant(a array, i int) value { return b.load(a, i*maxLanes/b.lanes) }

func (b *block) store(a array, vector int, v value) {
	b.emit(op{code: opStore, in: [3]value{v}, at: address{a, vector * b.lanes}})
}

func (b *block) and(x, y value) value     { return b.emit(op{code: opAnd, in: [3]value{x, y}}) }
func (b *block) or(x, y value) value      { return b.emit(op{code: opOr, in: [3]value{x, y}}) }
func (b *block) xor(x, y value) value     { return b.emit(op{code: opXor, in: [3]value{x, y}}) }
func (b *block) andNot(x, y value) value  { return b.emit(op{code: opAndNot, in: [3]value{x, y}}) }
func (b *block) leftBy(x, n value) value  { return b.emit(op{code: opLeftBy, in: [3]value{x, n}}) }
func (b *block) rightBy(x, n value) value { return b.emit(op{code: opRightBy, in: [3]value{x, n}}) }

func (b *block) left(x value, n int) value  { return b.emit(op{code: opLeft, in: [3]value{x}, n: n}) }
func (b *block) right(x value, n int) value { return b.emit(op{code: opRight, in: [3]value{x}, n: n}) }

func (b *block) rotate(x value, n int) value {
	if b.lanes == 1 {
		return x
	}
	return b.emit(op{code: opRotate, in: [3]value{x}, n: n})
}

// truth holds the truth tables of a ternary instruction's three inputs.
var truth = [3]int{0xf0, 0xcc, 0xaa}

// fuse applies a bitwise function of three values, in one instruction if the machine can.
func (b *block) fuse(x, y, z value, f func(x, y, z value) value) value {
	if !b.ternary || b.fusing {
		return f(x, y, z)
	}
	b.fusing = true
	table := f(&op{n: truth[0]}, &op{n: truth[1]}, &op{n: truth[2]}).n
	b.fusing = false
	return b.emit(op{code: opTernary, in: [3]value{x, y, z}, n: table})
}

// choose returns x where mask is set and y elsewhere.
func (b *block) choose(mask, x, y value) value {
	if b.selects {
		return b.emit(op{code: opSelect, in: [3]value{mask, x, y}})
	}
	return b.fuse(mask, x, y, func(mask, x, y value) value { return b.xor(y, b.and(mask, b.xor(x, y))) })
}

// maskRegisters is how many of AVX-512's are free for blends.
const maskRegisters = 6

// byteMask returns the mask register that holds the bytes set in both rows and columns.
func (b *block) byteMask(rows, columns value) int {
	mask := [2]value{rows, columns}
	if !slices.Contains(b.masks, mask) {
		b.emit(op{code: opSetMask, in: [3]value{rows, columns}, n: len(b.masks) % maskRegisters})
		b.masks = append(b.masks, mask)
	}
	if slices.Index(b.masks, mask) < len(b.masks)-maskRegisters {
		panic("a mask register was reused too soon")
	}
	return slices.Index(b.masks, mask) % maskRegisters
}

// storeBytes is a store of the bytes set in both rows and columns.
func (b *block) storeBytes(a array, vector int, rows, columns, v value) {
	if b.masksStores {
		b.emit(op{code: opMaskStore, in: [3]value{v}, n: b.byteMask(rows, columns), at: address{a, vector * b.lanes}})
	} else {
		b.store(a, vector, b.blend(rows, columns, v, b.load(a, vector)))
	}
}

// blend is choose for a mask of whole bytes: those set in both rows and columns.
func (b *block) blend(rows, columns, x, y value) value {
	if b.ternary {
		// Unlike a ternary choice, this overwrites no input and keeps its mask out of the vector registers.
		return b.emit(op{code: opMaskBlend, in: [3]value{x, y}, n: b.byteMask(rows, columns)})
	}
	mask := rows
	if columns != rows {
		mask = b.and(rows, columns)
	}
	if b.blends {
		return b.emit(op{code: opBlend, in: [3]value{x, y, mask}})
	}
	return b.choose(mask, x, y)
}

// live returns the operations that a store depends on, in order.
func (b *block) live() (ops []*op) {
	needed := map[*op]bool{}
	for i := len(b.ops) - 1; i >= 0; i-- {
		if o := b.ops[i]; o.stores() || needed[o] {
			needed[o] = true
			for _, in := range o.in {
				needed[in] = true
			}
		}
	}
	for _, o := range b.ops {
		if needed[o] {
			ops = append(ops, o)
		}
	}
	return ops
}
