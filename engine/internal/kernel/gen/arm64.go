package main

import (
	"bytes"
	"fmt"
	"strings"
)

var neon = machine{name: "NEON", lanes: 2, registers: 31, selects: true} // V31 is scratch

// arm writes NEON routines as text, since avo knows only x86.
type arm struct {
	bytes.Buffer
	routine routine
	held    map[*pointer]string
	labels  int
}

// General registers: the lowest hold pointers, and these the rest.
const armLayer, armGenerations, armGates, armGate = "R19", "R20", "R21", "R22"

func assembleARM64(routines []routine) []byte {
	var a arm
	fmt.Fprintf(&a, "%s\n\n//go:build !purego\n", header)
	for _, r := range routines {
		a.routine, a.held, a.labels = r, map[*pointer]string{}, 0
		fmt.Fprintf(&a, "\n// func %s(%s)\n", r.name, r.params)
		fmt.Fprintf(&a, "TEXT ·%s(SB), $0-%d\n", r.name, 8*(strings.Count(r.params, ",")+1+2*strings.Count(r.params, "[]")))
		a.holdPointers()
		a.parts(r.body)
		a.line("RET")
	}
	return a.Bytes()
}

func (a *arm) line(format string, args ...any) { fmt.Fprintf(a, "\t"+format+"\n", args...) }

// param loads an argument. All are one word, but for a slice, which comes last.
func (a *arm) param(name, to string) {
	for i, param := range strings.Split(a.routine.params, ", ") {
		if strings.HasPrefix(param, name+" ") {
			a.line("MOVD %s+%d(FP), %s", name, 8*i, to)
		}
	}
}

func (a *arm) holdPointers() {
	if a.routine.params == windowParams {
		a.held[window] = "R0"
		a.param("v", "R0")
		a.param("layer", armLayer)
	}
	for _, p := range pointers(a.routine.body, false) {
		r := fmt.Sprint("R", len(a.held))
		a.held[p] = r
		if p.goDef == "" {
			a.param(p.name, r)
			continue
		}
		a.line("MOVD %d(R0), %s", p.field, r)
		if p.layer == givenLayer {
			a.line("ADD %s<<9, %s", armLayer, r)
		}
	}
	for i, plane := range gatePlanes {
		a.held[plane.from] = fmt.Sprint("R", 12+i)
	}
}

func (a *arm) parts(parts []part) {
	for _, p := range parts {
		if p.block == nil {
			a.loop(p)
			continue
		}
		for _, i := range allocate(p.block) {
			a.instruction(i)
		}
	}
}

func (a *arm) loop(p part) {
	a.labels++
	label, count := fmt.Sprint("loop", a.labels), armGenerations
	switch p.loop {
	case overGenerations:
		a.param("generations", count)
	case overHalo:
		a.line("MOVD $%d, %s", halo, count)
	case overGates:
		count = armGates
		a.line("MOVD %d(%s), %s", workGates, a.held[work], armGate)
		a.line("MOVD %d(%s), %s", workGates+8, a.held[work], count)
	}
	fmt.Fprintf(a, "\n%s:\n", label)
	if p.loop == overGates {
		for _, plane := range gatePlanes {
			r := a.held[plane.from]
			a.line("MOVWU.P 4(%s), %s", armGate, r)
			a.line("ADD %s<<3, %s, %s", r, a.held[work], r)
			a.line("ADD $%d, %s", workPlanes, r)
		}
	}
	a.parts(p.body)
	a.line("SUB $1, %s", count)
	a.line("CBNZ %s, %s", count, label)
}

func (a *arm) memory(at address) string {
	return fmt.Sprintf("%d(%s)", at.bytes(), a.held[at.from])
}

func (a *arm) instruction(i instruction) {
	bitwise := func(name string, first, second int) {
		a.line("%s V%d.B16, V%d.B16, V%d.B16", name, second, first, i.out)
	}
	// Go's assembler has no name for a shift by a vector, nor for BIC and NEG.
	shiftBy := func(count int) {
		a.line("WORD $%#x // USHL V%d.2D, V%d.2D, V%d.2D", 0x6ee04400|count<<16|i.in[0]<<5|i.out, i.out, i.in[0], count)
	}
	switch i.code {
	case opLoad:
		a.line("FMOVQ %s, F%d", a.memory(i.at), i.out)
	case opStore:
		a.line("FMOVQ F%d, %s", i.in[0], a.memory(i.at))
	case opMove:
		a.line("VMOV V%d.B16, V%d.B16", i.in[0], i.out)
	case opAnd:
		bitwise("VAND", i.in[0], i.in[1])
	case opOr:
		bitwise("VORR", i.in[0], i.in[1])
	case opXor:
		bitwise("VEOR", i.in[0], i.in[1])
	case opAndNot:
		a.line("WORD $%#x // BIC V%d.16B, V%d.16B, V%d.16B", 0x4e601c00|i.in[1]<<16|i.in[0]<<5|i.out, i.out, i.in[0], i.in[1])
	case opSelect:
		bitwise("VBSL", i.in[1], i.in[2])
	case opLeft:
		a.line("VSHL $%d, V%d.D2, V%d.D2", i.n, i.in[0], i.out)
	case opRight:
		a.line("VUSHR $%d, V%d.D2, V%d.D2", i.n, i.in[0], i.out)
	case opLeftBy:
		shiftBy(i.in[1])
	case opRightBy:
		a.line("WORD $%#x // NEG V31.2D, V%d.2D", 0x6ee0b800|i.in[1]<<5|31, i.in[1])
		shiftBy(31)
	case opRotate:
		a.line("VEXT $8, V%d.B16, V%d.B16, V%d.B16", i.in[0], i.in[0], i.out)
	default:
		panic(fmt.Sprint("no NEON instruction for operation ", i.code))
	}
}
