//go:build !amd64 || purego

package snnfwt

func fastestKernels() kernelSet { return goKernels }
