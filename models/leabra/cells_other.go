//go:build !linux

package leabra

func linkCells(n int) []float32 { return make([]float32, n) }
