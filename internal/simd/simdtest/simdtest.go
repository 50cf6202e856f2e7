// Package simdtest steers the kernels' back end in tests. Such a test cannot be parallel.
package simdtest

import (
	"testing"

	"github.com/synaptick/synaptick/internal/simd"
)

// Use switches the back end until the test ends, also for the programs that it starts.
func Use(t testing.TB, b simd.Backend) {
	t.Setenv(simd.Variable, b.String()) // which refuses a parallel test
	before := simd.Active()
	t.Cleanup(func() { simd.Use(before) })
	simd.Use(b)
}

// Each runs a subtest on every back end that this processor has, plain Go first.
func Each(t *testing.T, test func(t *testing.T)) {
	for _, b := range simd.Available() {
		t.Run(b.String(), func(t *testing.T) {
			Use(t, b)
			test(t)
		})
	}
}
