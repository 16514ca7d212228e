package main

import "fmt"

// These repeat package kernel's layout, since that package cannot be built
// before it is generated. The generated Go code fails to compile if they differ.
const (
	span     = 64
	halo     = 4
	side     = span - 2*halo
	maxLanes = 8
	vectors  = 8

	windowBytes = 8 * span
	tileTrail   = 2 * windowBytes
	tileNear    = 3 * windowBytes
	tileOwn     = tileNear + 9*8
	tileOpen    = tileOwn + 8

	workState  = 3 * maxLanes * 8
	workTerms  = workState + windowBytes
	workEdges  = workTerms + 20*maxLanes*8
	workPlanes = workEdges + 8*maxLanes*8
	workGates  = workPlanes + (planeNext+512)*windowBytes

	planeTotal = 9
	planeNext  = 14
)

const (
	edgeCells = iota
	edgeWest
	edgeEast
	edgeFirst
	edgeLast
	edgeAcross
	edgeDown
	edgeTorus
)

var agreed = []struct {
	expression string
	value      int
}{
	{"Span", span}, {"Halo", halo}, {"maxLanes", maxLanes}, {"vectors", vectors},
	{"unsafe.Offsetof(Tile{}.Trail)", tileTrail}, {"unsafe.Offsetof(Tile{}.Near)", tileNear},
	{"unsafe.Offsetof(Tile{}.Own)", tileOwn}, {"unsafe.Offsetof(Tile{}.Open)", tileOpen},
	{"unsafe.Offsetof(Work{}.State)", workState}, {"unsafe.Offsetof(Work{}.Terms)", workTerms},
	{"unsafe.Offsetof(Work{}.Edges)", workEdges}, {"unsafe.Offsetof(Work{}.Planes)", workPlanes},
	{"unsafe.Offsetof(Work{}.Gates)", workGates},
	{"planeTotal", planeTotal}, {"planeNext", planeNext},
	{"edgeCells", edgeCells}, {"edgeWest", edgeWest}, {"edgeEast", edgeEast}, {"edgeFirst", edgeFirst},
	{"edgeLast", edgeLast}, {"edgeAcross", edgeAcross}, {"edgeDown", edgeDown}, {"edgeTorus", edgeTorus},
}

// array is some words in memory, and how each language reaches them.
type array struct {
	name   string // the Go expression
	from   *pointer
	offset int // in bytes
}

// pointer is an address that a routine holds while it needs it.
type pointer struct {
	name  string
	goDef string // empty for a parameter

	// In assembly: a parameter, a pointer stored at field in the tile, or one
	// of a gate's planes; moved on to the window being read or written.
	param  bool
	field  int
	gate   int // 1 to 4
	window int
}

const (
	reading = 1 + iota
	writing
)

var (
	tile      = &pointer{name: "t", param: true}
	work      = &pointer{name: "w", param: true}
	boardsArg = &pointer{name: "boards", param: true}

	trail   = array{"t.Trail", tile, tileTrail}
	changed = array{"w.Changed", work, 0}
	state   = array{"w.State", work, workState}
	terms   = array{"w.Terms", work, workTerms}
	edges   = array{"w.Edges", work, workEdges}
	planes  = array{"w.Planes", work, workPlanes}
	boards  = array{"boards", boardsArg, 0}

	own  = held(pointer{name: "own", goDef: "t.Own", field: tileOwn})
	open = held(pointer{name: "open", goDef: "t.Open", field: tileOpen})
	out  = held(pointer{name: "out", goDef: "&t.Cells[^from&1]", field: tileNear + 4*8, window: writing})

	// near holds the windows being read, of the 3x3 tiles in reading order.
	near = func() (all [9]array) {
		for i, name := range []string{"nw", "north", "ne", "west", "old", "east", "sw", "south", "se"} {
			def := fmt.Sprintf("&t.Near[%d].Cells[from&1]", i)
			all[i] = held(pointer{name: name, goDef: def, field: tileNear + 8*i, window: reading})
		}
		return all
	}()

	// gatePlanes are the If, Then, Else and Out of the gate being run.
	gatePlanes = func() (all [4]array) {
		for i, name := range []string{"If", "Then", "Else", "Out"} {
			all[i] = held(pointer{name: "plane" + name, goDef: "(*Window)(w.Planes[gate." + name + ":])", gate: i + 1})
		}
		return all
	}()
)

func held(p pointer) array { return array{name: p.name, from: &p} }

// address is a word in an array.
type address struct {
	array
	word int
}

func (a address) bytes() int { return a.offset + 8*a.word }
