// Package fnv1a gives the sums of hash/fnv's New32a, several times as fast for long input.
package fnv1a

//go:generate go run -C ../../.ci/tools ./kernels fnv1a

const (
	offsetBasis = 2166136261
	prime       = 16777619
	blockSize   = 8 << 10
)

// Hash takes bytes as an io.Writer. Its zero value is not ready: use New.
type Hash struct {
	sum     uint32
	waiting []byte // less than a block
	scratch *[blockSize]uint16
}

func New() *Hash { return &Hash{sum: offsetBasis} }

// Write never fails.
func (h *Hash) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		n := min(len(rest), blockSize-len(h.waiting))
		block := rest[:n]
		rest = rest[n:]
		if n < blockSize {
			h.waiting = append(h.waiting, block...)
			block = h.waiting
		}
		if len(block) == blockSize {
			h.addBlock((*[blockSize]byte)(block))
			h.waiting = h.waiting[:0]
		}
	}
	return len(data), nil
}

func (h *Hash) addBlock(block *[blockSize]byte) {
	if h.scratch == nil {
		h.scratch = new([blockSize]uint16)
	}
	h.sum = hashBlock(h.sum, block, h.scratch)
}

// Sum32 returns the hash of all that has been written.
func (h *Hash) Sum32() uint32 { return add(h.sum, h.waiting) }

func add(sum uint32, data []byte) uint32 {
	for _, b := range data {
		sum = (sum ^ uint32(b)) * prime
	}
	return sum
}

func hashBlockGo(sum uint32, block *[blockSize]byte, scratch *[blockSize]uint16) uint32 {
	return add(sum, block[:])
}
