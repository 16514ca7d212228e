package main

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
)

var portable = machine{name: "Go", lanes: 1}

// writeGo writes routines as plain Go, and the checks on the layout.
func writeGo(text *bytes.Buffer, routines []routine) {
	text.WriteString("import \"unsafe\"\n\n// These compile only while the generator agrees with this package.\nvar (\n")
	for _, fact := range slices.Sorted(maps.Keys(agreed)) {
		fmt.Fprintf(text, "_ [%d]struct{} = [%s]struct{}{}\n", agreed[fact], fact)
	}
	text.WriteString(")\n")
	for _, r := range routines {
		// A tile belongs to one goroutine, and checking every word would make race tests crawl.
		fmt.Fprintf(text, "\n//go:norace\nfunc %s(%s) {\n", r.name, r.params)
		defineGo(text, pointers(r.body, false))
		partsGo(text, r.body)
		text.WriteString("}\n")
	}
}

func defineGo(text *bytes.Buffer, all []*pointer) {
	for _, p := range all {
		if p.goDef != "" {
			fmt.Fprintf(text, "%s := %s\n", p.name, p.goDef)
		}
	}
}

func partsGo(text *bytes.Buffer, parts []part) {
	for _, p := range parts {
		switch p.loop {
		case overGenerations:
			text.WriteString("for range generations {\n")
		case overHalo:
			text.WriteString("for range Halo {\n")
		case overGates:
			text.WriteString("for _, g := range w.gates {\n")
			defineGo(text, pointers(p.body, true))
		default:
			text.WriteString("{\n")
			blockGo(text, p.block)
		}
		partsGo(text, p.body)
		text.WriteString("}\n")
	}
}

// blockGo names a value only if it is read twice, or is a load that a later store could spoil.
func blockGo(text *bytes.Buffer, b *block) {
	ops := b.live()
	reads := map[value]int{}
	for _, o := range ops {
		for _, in := range o.in {
			reads[in]++
		}
	}
	written := func(a array) bool {
		return slices.ContainsFunc(ops, func(o *op) bool { return o.code == opStore && o.at.array == a })
	}
	forms := map[opcode]string{
		opAnd: "(X & Y)", opOr: "(X | Y)", opXor: "(X ^ Y)", opAndNot: "(X &^ Y)",
		opLeft: "(X << N)", opRight: "(X >> N)", opLeftBy: "(X << (Y & 63))", opRightBy: "(X >> (Y & 63))",
		opLoad: "M", opStore: "M = X",
	}
	expression := map[value]string{}
	for i, o := range ops {
		e := strings.NewReplacer("X", expression[o.in[0]], "Y", expression[o.in[1]], "N", fmt.Sprint(o.n),
			"M", fmt.Sprintf("%s[%d]", o.at.name, o.at.word)).Replace(forms[o.code])
		switch {
		case o.code == opStore:
			fmt.Fprintln(text, e)
		case o.code == opLoad && written(o.at.array), o.code != opLoad && reads[o] > 1:
			expression[o] = fmt.Sprint("v", i)
			fmt.Fprintln(text, expression[o], ":=", e)
		default:
			expression[o] = e
		}
	}
}
