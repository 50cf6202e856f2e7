// Package bulk makes long slices of numbers that will be written all through.
package bulk

import "unsafe"

// leastBytes is the size from which a system call pays.
const leastBytes = 1 << 20

// Make is make, but asks for all the pages at once, which costs about half as much as a fault for each.
func Make[T any](n int) []T {
	values := make([]T, n)
	if size := n * int(unsafe.Sizeof(*new(T))); size >= leastBytes {
		populate(unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), size))
	}
	return values
}

// Clone returns a copy from Make.
func Clone[T any](values []T) []T {
	copied := Make[T](len(values))
	copy(copied, values)
	return copied
}
