// Package simd chooses the back end that every model's kernels run on. All back ends give the same bits, so the
// choice may change at any moment.
package simd

import (
	"fmt"
	"sync/atomic"
)

// Variable is the environment variable with which the program's user names a back end.
const Variable = "SYNAPTICK_VECTOR"

// Backend is one form of the kernels.
type Backend int32

const (
	Go Backend = iota // the plain form, which defines the others
	AVX2
	AVX512 // with the AVX2 form of each kernel that gains nothing from it
	NEON
)

func (b Backend) String() string { return [...]string{"go", "avx2", "avx512", "neon"}[b] }

var active atomic.Int32

func init() {
	available := Available()
	Use(available[len(available)-1])
}

// Active returns the back end in use. It starts as the fastest.
func Active() Backend { return Backend(active.Load()) }

// Use switches to one of the Available back ends.
func Use(b Backend) { active.Store(int32(b)) }

// UseNamed switches to the back end of that name.
func UseNamed(name string) error {
	for _, b := range Available() {
		if b.String() == name {
			Use(b)
			return nil
		}
	}
	return fmt.Errorf("%s is %q, but this program on this processor has only %v", Variable, name, Available())
}
