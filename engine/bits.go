package engine

import (
	"math/bits"

	"lifezoo/engine/pattern"
)

// run returns the bits from low up to high, which lie from 0 to 64.
func run(low, high int) uint64 { return bitsBelow[high&127] &^ bitsBelow[low&127] }

var bitsBelow = func() (all [128]uint64) {
	for n := range all {
		all[n] = 1<<n - 1
	}
	return all
}()

// columns returns the bits of the columns of a box within a tile.
func columns(b pattern.Box) uint64 { return run(b.Min.X, b.Max.X) }

// anyBit is 1 if a word has a bit set, and else 0.
func anyBit(word uint64) uint64 { return (word | -word) >> 63 }

const everyByte = 0x0101010101010101

// filledBytes turns each of eight bits into a byte.
var filledBytes = func() (all [256]uint64) {
	for set := 1; set < len(all); set++ {
		all[set] = all[set>>1]<<8 | uint64(set&1*0xff)
	}
	return all
}()

// push shifts a set of bits up, and adds one that says whether a word has a bit set.
func push(set, word uint64) uint64 {
	_, carry := bits.Add64(word, ^uint64(0), 0)
	set, _ = bits.Add64(set, set, carry)
	return set
}

// boxOf returns the box around a set of columns and a set of rows.
func boxOf(across, down uint64) pattern.Box {
	return pattern.Box{
		Min: pattern.Cell{X: bits.TrailingZeros64(across), Y: bits.TrailingZeros64(down)},
		Max: pattern.Cell{X: bits.Len64(across), Y: bits.Len64(down)},
	}
}
