//go:build !purego

package dynsyn

import "golang.org/x/sys/cpu"

func sweep(x, d []float64, taps, totals *rows) {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		sweepAVX2(x, d, taps, totals)
	} else {
		sweepGo(x, d, taps, totals)
	}
}
