package leabra

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// linkCells returns n zeros. For many it asks for huge pages, which are quicker to fill and to read a row at a time.
func linkCells(n int) []float32 {
	const hugePage = 2 << 20
	cells := make([]float32, n)
	if size := 4 * n; size >= hugePage {
		bytes := unsafe.Slice((*byte)(unsafe.Pointer(&cells[0])), size)
		_ = unix.Madvise(bytes, unix.MADV_HUGEPAGE) // it is only advice
	}
	return cells
}
