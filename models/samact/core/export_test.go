package core

// UseGoKernels switches to the Go twins, and returns the function that switches back.
func UseGoKernels() (restore func()) {
	best := kernels
	kernels = goKernels
	return func() { kernels = best }
}

// RanKernels reports whether the last tick ran in the kernels from start to end, and whether it was folded.
func (n *Network) RanKernels() (ran, folded bool) { return n.packed, n.fold.active }
