//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func vectorKernels() (kernels []*Kernel) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW {
		kernels = append(kernels, &kernelAVX512)
	}
	if cpu.X86.HasAVX2 {
		kernels = append(kernels, &kernelAVX2)
	}
	return kernels
}
