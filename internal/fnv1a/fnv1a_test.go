package fnv1a

import (
	"hash/fnv"
	"math/rand/v2"
	"testing"

	"github.com/synaptick/synaptick/internal/simd/simdtest"
)

func TestBackendsAgreeWithTheLibrary(t *testing.T) {
	simdtest.Each(t, func(t *testing.T) {
		source := rand.NewChaCha8([32]byte{})
		ours, theirs := New(), fnv.New32a()
		for _, size := range []int{0, blockSize, 1, blockSize - 2, 1, 3, 20*blockSize + 5, 700, blockSize, 2 * blockSize} {
			data := make([]byte, size)
			if size != 2*blockSize {
				source.Read(data)
			}
			ours.Write(data)
			theirs.Write(data)
			if ours.Sum32() != theirs.Sum32() {
				t.Fatalf("after %d more bytes the sum is %08x, want %08x", size, ours.Sum32(), theirs.Sum32())
			}
		}
	})
}

func BenchmarkWrite(b *testing.B) {
	h, data := New(), make([]byte, 1<<20)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		h.Write(data)
	}
}
