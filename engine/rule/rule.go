// Package rule reads two-state isotropic rules and the grids they run on.
package rule

import (
	"math/bits"
	"strings"
)

// Neighbourhood is a 3x3 block of cells, one bit each:
//
//	0 1 2
//	3 4 5
//	6 7 8
type Neighbourhood uint16

const (
	// Centre is the cell whose fate the block decides.
	Centre Neighbourhood = 1 << 4
	// Neighbourhoods is the number of different blocks.
	Neighbourhoods Neighbourhood = 512
)

// Neighbours counts the live cells around the centre.
func (n Neighbourhood) Neighbours() int { return bits.OnesCount16(uint16(n &^ Centre)) }

// First is the number of the lowest live cell.
func (n Neighbourhood) First() int { return bits.TrailingZeros16(uint16(n)) }

// FirstRun returns the cells of n that are connected to the lowest.
func (n Neighbourhood) FirstRun() Neighbourhood {
	run := n & -n
	for before := Neighbourhood(0); run != before; {
		before = run
		run |= run<<1&0b110_110_110 | run>>1&0b011_011_011
		run = (run | run<<3 | run>>3) & n
	}
	return run
}

// Rule says which neighbourhoods leave their centre alive. Every spelling of
// one rule gives the same value, so rules compare with ==.
type Rule struct {
	table [Neighbourhoods / 64]uint64
	name  string
}

// Life is Conway's rule, B3/S23.
var Life = MustParse("B3/S23")

// Next reports whether the centre of n is alive a generation later.
func (r *Rule) Next(n Neighbourhood) bool { return r.table[n>>6&7]>>(n&63)&1 != 0 }

// String returns the canonical name, as Golly writes it: "B2-a/S12".
func (r Rule) String() string { return r.name }

// Slug returns the name as Catagolue writes it: "b2-as12".
func (r Rule) Slug() string { return strings.ToLower(strings.ReplaceAll(r.name, "/", "")) }

// LifeLike reports whether only the number of neighbours matters.
func (r Rule) LifeLike() bool { return !strings.ContainsAny(r.name, allLetters) }
