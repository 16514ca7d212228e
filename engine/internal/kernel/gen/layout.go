package main

import "fmt"

// These repeat package kernel's layout, since that package cannot be built
// before it is generated. The generated Go code fails to compile if they differ.
const (
	span      = 64
	halo      = 4
	blockSide = 8
	maxLanes  = 8
	vectors   = 8

	squareBytes = 8 * span
	vectorBytes = 8 * maxLanes

	windowRows    = 4 * 8
	windowColumns = windowRows + 8
	windowChanged = windowColumns + 8

	spillWords  = 6 * span
	workChanged = 4*squareBytes + 8*spillWords
	workTerms   = workChanged + vectorBytes
	workEdges   = workTerms + 20*vectorBytes
	workPlanes  = workEdges + edgeCount*vectorBytes
	workGates   = workPlanes + (planeNext+512)*squareBytes

	planeTotal = 9
	planeNext  = 14
)

const (
	edgeCells = iota
	edgeWest
	edgeEast
	edgeFirstColumn
	edgeLastColumn
	edgeFirstRow
	edgeLastRow
	edgeAcross
	edgeDown
	edgeCount
)

// agreed holds the facts that package kernel must confirm, by their Go expressions.
var agreed = map[string]int{
	"Span": span, "Halo": halo, "Block": blockSide, "TrailLayer": 2, "maxLanes": maxLanes, "vectors": vectors,
	"unsafe.Offsetof(Window{}.rows)": windowRows, "unsafe.Offsetof(Window{}.columns)": windowColumns,
	"unsafe.Offsetof(Window{}.Changed)": windowChanged, "unsafe.Offsetof(Work{}.gates)": workGates,
	"planeTotal": planeTotal, "planeNext": planeNext,
	"edgeCells": edgeCells, "edgeWest": edgeWest, "edgeEast": edgeEast, "edgeAcross": edgeAcross, "edgeDown": edgeDown,
	"edgeFirstColumn": edgeFirstColumn, "edgeLastColumn": edgeLastColumn, "edgeFirstRow": edgeFirstRow, "edgeLastRow": edgeLastRow,
}

// array is some words in memory, and how each language reaches them.
type array struct {
	name   string // the Go expression
	from   *pointer
	offset int // in bytes
}

// pointer is an address that a routine holds while it needs it.
type pointer struct {
	name   string
	goType string // of what it points to, if that has fields
	goDef  string // empty for a parameter

	// In assembly it is a parameter, or one of a gate's planes, or stored at
	// field in the window and perhaps moved on to a layer.
	gate  bool
	field int
	layer layer
}

type layer int

const (
	trailLayer layer = iota // at a fixed place, so the pointer is not moved
	givenLayer
	otherLayer
)

var (
	window    = &pointer{name: "v"}
	work      = &pointer{name: "w", goType: "Work"}
	boardsArg = &pointer{name: "boards"}
	rows      = &pointer{name: "rows", goType: "rowMasks", goDef: "v.rows", field: windowRows}
	columns   = &pointer{name: "columns", goType: "columnMasks", goDef: "v.columns", field: windowColumns}

	boards        = array{"boards", boardsArg, 0}
	changedBlocks = array{"v.Changed", window, windowChanged}

	state   = field(work, "State", 0)
	before  = field(work, "Before", squareBytes)
	open    = field(work, "Open", 2*squareBytes)
	seen    = field(work, "Seen", 3*squareBytes)
	spills  = field(work, "spills", 4*squareBytes)
	changed = field(work, "changed", workChanged)
	terms   = field(work, "terms", workTerms)
	edges   = field(work, "edges", workEdges)
	planes  = field(work, "planes", workPlanes)

	north       = field(rows, "north", 0)
	keptNorth   = field(rows, "keptNorth", squareBytes)
	keptSouth   = field(rows, "keptSouth", 2*squareBytes)
	sparedNorth = field(rows, "sparedNorth", 3*squareBytes)
	sparedSouth = field(rows, "sparedSouth", 4*squareBytes)

	shift      = field(columns, "shift", 0)
	rest       = field(columns, "rest", vectorBytes)
	west       = field(columns, "west", 2*vectorBytes)
	keptWest   = field(columns, "keptWest", 3*vectorBytes)
	keptEast   = field(columns, "keptEast", 4*vectorBytes)
	kept       = field(columns, "kept", 5*vectorBytes)
	sparedWest = field(columns, "sparedWest", 6*vectorBytes)
	sparedEast = field(columns, "sparedEast", 7*vectorBytes)

	givenTiles, otherTiles, trailTiles = tiles(givenLayer), tiles(otherLayer), tiles(trailLayer)

	// gatePlanes are the If, Then, Else and Out of the gate being run.
	gatePlanes = func() (all [4]array) {
		for i, name := range []string{"If", "Then", "Else", "Out"} {
			all[i] = whole(pointer{name: "plane" + name, goDef: "(*Square)(w.planes[g." + name + ":])", gate: true})
		}
		return all
	}()
)

func field(of *pointer, name string, offset int) array {
	agreed[fmt.Sprintf("unsafe.Offsetof(%s{}.%s)", of.goType, name)] = offset
	return array{of.name + "." + name, of, offset}
}

func whole(p pointer) array { return array{name: p.name, from: &p} }

// tiles returns one layer of a window's four tiles. Only assembly uses the other layer.
func tiles(l layer) (all [4]array) {
	for i, name := range []string{"nw", "ne", "sw", "se"} {
		all[i] = whole(pointer{name: name, goDef: fmt.Sprintf("&v.Tiles[%d][layer]", i), field: 8 * i, layer: l})
		if l == trailLayer {
			all[i].from.goDef, all[i].offset = fmt.Sprintf("&v.Tiles[%d][TrailLayer]", i), agreed["TrailLayer"]*squareBytes
		}
	}
	return all
}

// address is a word in an array.
type address struct {
	array
	word int
}

func (a address) bytes() int { return a.offset + 8*a.word }
