//go:build purego || !(amd64 || arm64)

package simd

// Available returns the only back end that this build has.
func Available() []Backend { return []Backend{Go} }
