//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// Available returns the back ends that this processor runs, slowest first.
func Available() []Backend {
	x86 := &cpu.X86
	switch {
	case !x86.HasAVX2 || !x86.HasFMA || !x86.HasBMI1 || !x86.HasBMI2 || !x86.HasPOPCNT:
		return []Backend{Go}
	case !x86.HasAVX512F || !x86.HasAVX512BW || !x86.HasAVX512DQ || !x86.HasAVX512VL:
		return []Backend{Go, AVX2}
	}
	return []Backend{Go, AVX2, AVX512}
}
