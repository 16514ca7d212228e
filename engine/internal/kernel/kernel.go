// Package kernel steps cells many at a time. The code that does so is
// generated, for each instruction set, from the one description in ./gen.
package kernel

//go:generate go run -C gen . -dir ..

import "lifezoo/engine/rule"

const (
	// Span is the side of a window: a tile and its halo.
	Span = 64
	// Halo is how far a tile can be stepped before it needs fresh cells from its neighbours.
	Halo = 4
	// Side is the side of a tile.
	Side = Span - 2*Halo

	maxLanes = 8 // words in the widest vector
	// vectors is the number of vectors in a plane of boards, or of an AVX-512 window.
	vectors = 8
)

// Window is 64 rows of 64 cells, bit 0 leftmost. The rows are dealt out so
// that those above and below a vector's rows are simply the vectors before
// and after it: with eight lanes, lane i of vector j is row 8i+j. Kernel.Slots
// gives each row's place.
type Window [Span]uint64

// Tile is the part of a world that one call steps.
type Tile struct {
	Cells [2]Window // read from one and written to the other; the halo is stored dead
	Trail Window    // Trace adds each cell that it sees alive; the halo holds junk
	Near  [9]*Tile  // the 3x3 tiles around this one, in reading order; never nil
	Own   *Window   // the cells that are stored: no halo, nothing off the grid
	Open  *Window   // the cells that Trace lets live: nothing behind a wall
}

// Work is a rule in the form its kernel reads, and that kernel's scratch
// space. Its vectors come first, so that they are aligned.
type Work struct {
	// Changed holds three vectors whose set bits are the columns that a step
	// changed: in any row, in the first Halo rows (lane 0), and in the last
	// Halo rows (the last lane).
	Changed [3 * maxLanes]uint64
	State   Window
	Terms   [terms * maxLanes]uint64 // a Life-like rule
	Edges   [edges * maxLanes]uint64 // the shape of a board
	Planes  [maxPlanes * Span]uint64 // inputs and outputs of Gates
	Gates   []Gate                   // an isotropic rule
}

// Stepper is the kernel for one family of rules.
type Stepper struct {
	// Round steps t.Cells[from] Halo generations into t.Cells[1-from], and sets
	// w.Changed. It need not heed walls or leave a trail, and may be nil.
	Round func(t *Tile, from int, w *Work)
	// Trace is Round for 1 to Halo generations, with walls and a trail.
	Trace func(t *Tile, from int, w *Work, generations int)
	// Boards steps Kernel.Batch boards in place, at least once.
	Boards func(w *Work, generations int, boards []uint64)
}

// Kernel is the steppers for one instruction set.
type Kernel struct {
	Name                      string
	Lanes                     int
	life, lifeLike, isotropic Stepper
}

// Available lists the kernels that this processor runs, the fastest first.
func Available() []*Kernel { return append(vectorKernels(), &kernelGo) }

// Slots returns each row's index in a Window.
func (k *Kernel) Slots() (slots [Span]uint8) {
	height := Span / k.Lanes
	for row := range slots {
		slots[row] = uint8(row%height*k.Lanes + row/height)
	}
	return slots
}

// Batch is the number of boards that Stepper.Boards takes.
func (k *Kernel) Batch() int { return vectors * k.Lanes }

// For returns the stepper for r, and the work space to call it with.
func (k *Kernel) For(r rule.Rule) (Stepper, *Work) {
	w := new(Work)
	switch {
	case r == rule.Life:
		return k.life, w
	case r.LifeLike():
		w.setTerms(r)
		return k.lifeLike, w
	}
	w.setGates(r)
	return k.isotropic, w
}

// Changes returns the columns that the last step changed: anywhere, in the
// first Halo rows, and in the last Halo rows.
func (w *Work) Changes(lanes int) (all, top, bottom uint64) {
	c := &w.Changed
	return c[0] | c[1] | c[2] | c[3] | (c[4] | c[5] | c[6] | c[7]), c[maxLanes], c[2*maxLanes+(lanes-1)&(maxLanes-1)]
}

func fill(vector []uint64, word uint64) {
	for lane := range maxLanes {
		vector[lane] = word
	}
}
