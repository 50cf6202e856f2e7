//go:build !purego

package snnfwt

import "golang.org/x/sys/cpu"

var avx2Neurons = map[fanIn]kernel{
	{1, 2, 0}: rows20, {1, 1, 1}: rows11, {2, 2, 0}: bands20, {2, 1, 1}: bands11, {2, 2, 2}: bands22, // Haar
	{1, 3, 1}: rows31, {1, 1, 3}: rows13, {2, 3, 1}: bands31, {2, 1, 3}: bands13, {2, 4, 4}: bands44, // db2
}

func fastestKernels() kernelSet {
	if !cpu.X86.HasAVX2 {
		return goKernels
	}
	return kernelSet{receptorsAVX2, noisyReceptorsAVX2, func(f fanIn) kernel { return avx2Neurons[f] }}
}
