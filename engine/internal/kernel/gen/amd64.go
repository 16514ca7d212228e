package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

var (
	avx512 = machine{name: "AVX512", lanes: 8, registers: 32, operands: true, ternary: true}
	avx2   = machine{name: "AVX2", lanes: 4, registers: 16, operands: true, blends: true}
)

// x86 writes AVX-512 and AVX2 routines through avo.
type x86 struct {
	*build.Context
	machine
	held   map[*pointer]reg.Register
	labels int
}

func assembleAMD64(m machine, routines []routine) ([]byte, error) {
	x := x86{Context: build.NewContext(), machine: m}
	x.ConstraintExpr("!purego")
	for _, r := range routines {
		x.routine(r)
	}
	file, err := x.Result()
	if err != nil {
		return nil, err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	return printer.NewGoAsm(printer.Config{Name: generator}).Print(file)
}

func (x *x86) routine(r routine) {
	x.Function(r.name)
	x.SignatureExpr("func(" + opaque.Replace(r.params) + ")")
	x.held, x.labels = map[*pointer]reg.Register{}, 0
	x.Attributes(attr.NOSPLIT)
	x.parts(r.body)
	x.VZEROUPPER()
	x.RET()
}

func (x *x86) param(name string) reg.Register {
	if name == boardsArg.name {
		return x.Load(x.Param(name).Base(), x.GP64())
	}
	return x.Load(x.Param(name), x.GP64())
}

// hold returns a register with p in it. Each block loads its pointers anew,
// since there are too few registers to keep them all.
func (x *x86) hold(p *pointer) reg.Register {
	if x.held[p] != nil {
		return x.held[p]
	}
	if p.goDef == "" {
		x.held[p] = x.param(p.name)
		return x.held[p]
	}
	for other, r := range x.held {
		if other.goDef != "" && !other.gate && other.field == p.field {
			return r // another layer of the same tile
		}
	}
	r := x.GP64()
	x.MOVQ(operand.Mem{Base: x.hold(window), Disp: p.field}, r)
	x.held[p] = r
	return r
}

// layerOffsets stand, among the pointers held, for the offsets of layers in a tile.
var layerOffsets [otherLayer + 1]pointer

func (x *x86) parts(parts []part) {
	for _, p := range parts {
		if p.block != nil {
			for _, i := range allocate(p.block) {
				x.instruction(i)
			}
		} else {
			x.loop(p)
		}
		clear(x.held)
	}
}

func (x *x86) loop(p part) {
	x.labels++
	label := fmt.Sprint("loop", x.labels)
	var count reg.Register = x.GP64()
	switch p.loop {
	case overGenerations:
		count = x.param("generations")
	case overHalo:
		x.MOVQ(operand.U32(halo), count)
	case overGates:
		x.MOVQ(operand.Mem{Base: x.hold(work), Disp: workGates + 8}, count)
	}
	if p.loop == overGates {
		gate := x.GP64()
		x.MOVQ(operand.Mem{Base: x.hold(work), Disp: workGates}, gate)
		x.Label(label)
		for i, plane := range gatePlanes {
			r := x.GP64()
			x.MOVL(operand.Mem{Base: gate, Disp: 4 * i}, r.As32())
			x.LEAQ(operand.Mem{Base: x.hold(work), Index: r, Scale: 8, Disp: workPlanes}, r)
			x.held[plane.from] = r
		}
		x.ADDQ(operand.U8(16), gate)
	} else {
		x.Label(label)
	}
	x.parts(p.body)
	x.DECQ(count)
	x.JNZ(operand.LabelRef(label))
}

func (x *x86) vector(n int) reg.Register {
	size := reg.S256
	if x.ternary {
		size = reg.S512
	}
	return reg.Vector.Lookup(reg.Index(n), size)
}

func (x *x86) memory(a address) operand.Mem {
	at := operand.Mem{Base: x.hold(a.from), Disp: a.bytes()}
	if l := a.from.layer; l != trailLayer {
		offset := &layerOffsets[l]
		if x.held[offset] == nil {
			x.held[offset] = x.param("layer")
			if l == otherLayer {
				x.XORQ(operand.U8(1), x.held[offset])
			}
			x.SHLQ(operand.U8(9), x.held[offset])
		}
		at.Index, at.Scale = x.held[offset], 1
	}
	return at
}

// storeLiveBytes ends a routine. AVX2 has the even rows of blocks in a and the odd in b.
func (x *x86) storeLiveBytes(a, b reg.Register, to operand.Mem) {
	if x.ternary {
		x.VPTESTMB(a, a, reg.K1)
		x.KMOVQ(reg.K1, to)
		return
	}
	var free []reg.Register
	for n := 0; len(free) < 2; n++ {
		if r := x.vector(n); r != a && r != b {
			free = append(free, r)
		}
	}
	x.VPUNPCKLQDQ(b, a, free[0]) // rows 0, 1, 4, 5
	x.VPUNPCKHQDQ(b, a, free[1]) // rows 2, 3, 6, 7
	x.VPERM2I128(operand.U8(0x20), free[1], free[0], a)
	x.VPERM2I128(operand.U8(0x31), free[1], free[0], b)
	x.VPXOR(free[0], free[0], free[0])
	dead := [2]reg.GPVirtual{x.GP64(), x.GP64()}
	for i, half := range []reg.Register{a, b} {
		x.VPCMPEQB(free[0], half, half)
		x.VPMOVMSKB(half, dead[i].As32())
	}
	x.SHLQ(operand.U8(32), dead[1])
	x.ORQ(dead[1], dead[0])
	x.NOTQ(dead[0])
	x.MOVQ(dead[0], to)
}

var blendMasks = [maskRegisters]reg.Register{reg.K2, reg.K3, reg.K4, reg.K5, reg.K6, reg.K7}

func (x *x86) instruction(i instruction) {
	input := func(n int) operand.Op {
		if i.in[n] == inMemory {
			return x.memory(i.at)
		}
		return x.vector(i.in[n])
	}
	out, a, b := x.vector(i.out), input(0), input(1)
	// EVEX has its own names for these.
	pick := func(vex func(_, _, _ operand.Op), evex func(...operand.Op), from1, from2 operand.Op) {
		if x.ternary {
			evex(from1, from2, out)
		} else {
			vex(from1, from2, out)
		}
	}
	move := func(from, to operand.Op) {
		if x.ternary {
			x.VMOVDQU64(from, to)
		} else {
			x.VMOVDQU(from, to)
		}
	}
	switch i.code {
	case opLoad:
		move(x.memory(i.at), out)
	case opStore:
		move(a, x.memory(i.at))
	case opMove:
		move(a, out)
	case opStoreLiveBytes:
		x.storeLiveBytes(x.vector(i.in[0]), x.vector(i.in[1]), x.memory(i.at))
	case opSetMask:
		x.VPTESTMB(a, b, blendMasks[i.n])
	case opMaskBlend:
		x.VPBLENDMB(a, b, blendMasks[i.n], out)
	case opMaskStore:
		x.VMOVDQU8(a, blendMasks[i.n], x.memory(i.at))
	case opBlend:
		x.VPBLENDVB(input(2), a, b, out)
	case opTurn:
		x.VPROLQ(operand.U8(i.n&63), a, out)
	case opTurnRightBy:
		x.VPRORVQ(b, a, out)
	case opAnd:
		pick(x.VPAND, x.VPANDQ, a, b)
	case opOr:
		pick(x.VPOR, x.VPORQ, a, b)
	case opXor:
		pick(x.VPXOR, x.VPXORQ, a, b)
	case opAndNot:
		pick(x.VPANDN, x.VPANDNQ, a, b)
	case opTernary:
		x.VPTERNLOGQ(operand.U8(i.n), input(2), b, out)
	case opLeft:
		if i.n == 1 {
			x.VPADDQ(a, a, out) // more ports add than shift
		} else {
			x.VPSLLQ(operand.U8(i.n), a, out)
		}
	case opRight:
		x.VPSRLQ(operand.U8(i.n), a, out)
	case opLeftBy:
		x.VPSLLVQ(b, a, out)
	case opRightBy:
		x.VPSRLVQ(b, a, out)
	case opRotate:
		if x.ternary {
			x.VALIGNQ(operand.U8(-i.n&7), a, a, out)
		} else {
			x.VPERMQ(operand.U8(map[int]int{1: 0b10_01_00_11, -1: 0b00_11_10_01}[i.n]), a, out)
		}
	default:
		panic(fmt.Sprint("no x86 instruction for operation ", i.code))
	}
}
