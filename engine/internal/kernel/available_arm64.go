//go:build !purego

package kernel

// Every arm64 processor has NEON.
func vectorKernels() []*Kernel { return []*Kernel{&kernelNEON} }
