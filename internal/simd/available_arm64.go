//go:build !purego

package simd

// Available returns the back ends that this processor runs, slowest first. Every arm64 has NEON.
func Available() []Backend { return []Backend{Go, NEON} }
