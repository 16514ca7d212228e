// Package kernel steps cells many at a time. The code that does so is
// generated, for each instruction set, from the one description in ./gen.
package kernel

//go:generate go run -C gen . -dir ..

import "lifezoo/engine/rule"

const (
	// Span is the side of a tile, and of a window.
	Span = 64
	// Halo is the rim of a window that goes wrong in as many generations, and is not kept.
	Halo = 4

	maxLanes = 8 // words in the widest vector
	// vectors is the number of vectors in a batch of boards, or in an AVX-512 window.
	vectors = 8
)

// Square is 64 rows of 64 cells, bit 0 leftmost. The rows are dealt out so
// that those above and below a vector's rows are simply the vectors before
// and after it: with eight lanes, lane i of vector j is row 8i+j. Kernel.Slots
// gives each row's place.
type Square [Span]uint64

// Tile is the storage for a square of a world: two generations and a trail.
type Tile [3]Square

// TrailLayer is the square of a Tile that holds its trail.
const TrailLayer = 2

// Work is a rule in the form its kernel reads, and that kernel's scratch
// space. Its vectors come first, so that they are aligned.
type Work struct {
	State   Square                   // the window being stepped
	Before  Square                   // as it was gathered
	Open    Square                   // the cells that Trace lets live
	Seen    Square                   // Trace adds every cell that it sees alive
	spills  [6 * Span]uint64         // what does not fit in registers; Go does not align a stack
	changed [maxLanes]uint64         // for each row of blocks, the columns that changed
	terms   [terms * maxLanes]uint64 // a Life-like rule
	edges   [edges * maxLanes]uint64 // the shape of a board
	planes  [maxPlanes * Span]uint64 // inputs and outputs of gates
	gates   []gate                   // an isotropic rule
}

// Stepper is the kernel for one family of rules.
type Stepper struct {
	// Round takes a window Halo generations on, from layer from (0 or 1) of its
	// tiles into the other, and sets v.Changed.
	Round func(v *Window, from int, w *Work)
	// TracedRound also adds every cell that it sees alive to the tiles' trail. It is nil if Round is not of one piece.
	TracedRound func(v *Window, from int, w *Work)
	// Enter copies a layer of a window to w.State, and Stay does a Round there,
	// leaving the halo as it was. Leave writes its last two states to a layer and
	// the other. All three are nil where TracedRound is.
	Enter, Leave func(v *Window, layer int, w *Work)
	Stay         func(v *Window, w *Work)
	// Trace steps w.State, at least once, heeding w.Open and adding to w.Seen.
	Trace func(w *Work, generations int)
	// Walled and Torus step Kernel.Batch boards in place, at least once.
	Walled, Torus func(w *Work, generations int, boards []uint64)

	step func(w *Work) // Halo generations of w.State, where there is no Round of one piece
}

// Kernel is the steppers for one instruction set.
type Kernel struct {
	Name  string
	lanes int
	// Gather copies one layer of a window into w.State and w.Before.
	Gather            func(v *Window, layer int, w *Work)
	scatter, addTrail func(v *Window, layer int, w *Work)

	life, lifeLike, isotropic Stepper
	geometry
}

// Available lists the kernels that this processor runs, the fastest first.
func Available() []*Kernel { return append(vectorKernels(), &kernelGo) }

// Batch is the number of boards that a Stepper takes at once.
func (k *Kernel) Batch() int { return vectors * k.lanes }

// For returns the stepper for r, and the work space to call it with.
func (k *Kernel) For(r rule.Rule) (s Stepper, w *Work) {
	k.once.Do(k.measure)
	switch w = new(Work); {
	case r == rule.Life:
		s = k.life
	case r.LifeLike():
		s = k.lifeLike
		w.setTerms(r)
	default:
		s = k.isotropic
		w.setGates(r)
	}
	if step := s.step; step != nil {
		s.Round = func(v *Window, from int, w *Work) {
			k.Gather(v, from, w)
			step(w)
			k.Scatter(v, from^1, w)
		}
	}
	return s, w
}

// AddTrail adds w.Seen, less its halo, to the trail of a window's tiles.
func (k *Kernel) AddTrail(v *Window, w *Work) { k.addTrail(v, TrailLayer, w) }

// Scatter copies w.State, less its halo, into one layer of a window's tiles.
// It sets v.Changed to where that differs from w.Before.
func (k *Kernel) Scatter(v *Window, layer int, w *Work) {
	k.scatter(v, layer, w)
	var changed uint64
	for i, columns := range &w.changed {
		changed |= LiveBytes(columns) << (k.blockRows[i] & 63)
	}
	v.Changed = changed
}

// LiveBytes returns a bit for each byte of a word that is not zero.
func LiveBytes(word uint64) uint64 {
	const low7 = 0x7f7f7f7f7f7f7f7f
	return ((word&low7 + low7) | word) &^ low7 * 0x0002040810204081 >> 56
}

func fill(vector []uint64, word uint64) {
	for lane := range maxLanes {
		vector[lane] = word
	}
}
