//go:build !amd64 || purego

package dynsyn

func sweep(x, d []float64, taps, totals *rows) { sweepGo(x, d, taps, totals) }
