// Package bulk makes long slices of numbers that will be written all through.
package bulk

import "unsafe"

// hugePage is the size of one on x86, and on most ARM systems.
const hugePage = 2 << 20

// Make is make, but asks for huge pages: a fault for each small page costs several times as much as filling it.
func Make[T any](n int) []T {
	values := make([]T, n)
	if size := n * int(unsafe.Sizeof(*new(T))); size >= 2*hugePage {
		askForHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), size))
	}
	return values
}

// Clone returns a copy from Make.
func Clone[T any](values []T) []T {
	copied := Make[T](len(values))
	copy(copied, values)
	return copied
}
