// Package engine evolves patterns fast: on the unbounded plane, between dead
// walls and on a torus. docs/how-it-works.md explains the design.
package engine

import (
	"fmt"
	"strings"

	"lifezoo/engine/internal/kernel"
)

// Kernel is the code that steps cells, written for one instruction set. All
// kernels give the same results. The zero Kernel is the fastest that this processor runs.
type Kernel struct{ chosen *kernel.Kernel }

// Kernels lists those that this processor runs, the fastest first.
func Kernels() (all []Kernel) {
	for _, k := range kernel.Available() {
		all = append(all, Kernel{k})
	}
	return all
}

// Choose returns the kernel with the given name, or the fastest for "".
func Choose(name string) (Kernel, error) {
	var names []string
	for _, k := range Kernels() {
		if name == "" || strings.EqualFold(name, k.String()) {
			return k, nil
		}
		names = append(names, k.String())
	}
	return Kernel{}, fmt.Errorf("there is no kernel %.40q for this processor: use %s", name, strings.Join(names, " or "))
}

// String returns the name: avx512, avx2, neon or go.
func (k Kernel) String() string { return k.get().Name }

func (k Kernel) get() *kernel.Kernel {
	if k.chosen == nil {
		return kernel.Available()[0]
	}
	return k.chosen
}
