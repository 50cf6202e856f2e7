package kernel

import (
	"math"
	"slices"
)

// KWTA ranks the units of a layer's pools by t. It keeps the last winners, since few of them change from one cycle to the next.
// No result depends on them, which keeps them out of the saved state.
type KWTA struct {
	pools []contest
	// Room for the work on one pool.
	surplus   []float32
	contested []int32
	keys      []uint64
}

// contest is one pool's k winners. Added to t, each row puts the other side and the padding out of the running.
type contest struct {
	k       int
	winners []float32 // 0 for a winner, and else +Inf
	losers  []float32 // 0 for a loser, and else -Inf
}

var infinity = float32(math.Inf(1))

// NewKWTA returns a ranking for some pools of one size.
func NewKWTA(pools, size int) KWTA {
	n := Padded(size)
	c := KWTA{pools: make([]contest, pools), surplus: make([]float32, n), contested: make([]int32, n), keys: make([]uint64, n)}
	winners, losers := slices.Repeat([]float32{infinity}, pools*n), slices.Repeat([]float32{-infinity}, pools*n)
	for g := range c.pools {
		c.pools[g] = contest{winners: winners[g*n:][:n], losers: losers[g*n:][:n]}
	}
	return c
}

// Bracket returns the values that kWTA puts pool g's inhibition between: the kth and the next largest t,
// or the means of the k largest and of the rest. Past its end, t must have finite values up to a whole vector.
func (c *KWTA) Bracket(g int, t []float32, k int, averages bool) (upper, lower float32) {
	pool := &c.pools[g]
	padded := t[:len(pool.winners)]
	if pool.k != k {
		pool.k = k
		for j := range t {
			c.contested[j] = int32(j)
		}
		c.award(pool, t, c.contested[:len(t)], k)
	}
	upper, lower = bounds(pool, padded, c.surplus)
	if upper < lower {
		c.repair(pool, t, upper, lower)
		upper, lower = bounds(pool, padded, c.surplus)
	}
	if !averages {
		return upper, lower
	}
	total, surplus := Sums(t, c.surplus)
	top := surplus + float32(float32(k)*upper)
	return top / float32(k), (total - top) / float32(len(t)-k)
}

// boundsGo returns the weakest winner's t and the strongest loser's, and gives each unit's surplus over the first.
func boundsGo(c *contest, t, surplus []float32) (weakest, strongest float32) {
	weakest, strongest = infinity, -infinity
	for j, x := range t {
		weakest = smaller(x+c.winners[j], weakest)
		strongest = larger(x+c.losers[j], strongest)
	}
	for j, x := range t {
		surplus[j] = larger(x-weakest, 0)
	}
	return weakest, strongest
}

// repair follows a cycle in which losers have passed winners.
// Only the units from the weakest winner to the strongest loser can change sides.
func (c *KWTA) repair(pool *contest, t []float32, weakest, strongest float32) {
	contested := c.contested[:between(packing, t[:len(pool.winners)], weakest, strongest, c.contested)]
	for int(contested[len(contested)-1]) >= len(t) {
		contested = contested[:len(contested)-1]
	}
	places := 0
	for _, j := range contested {
		places += count(math.Float32bits(pool.winners[j]) == 0)
	}
	c.award(pool, t, contested, places)
}

// betweenGo lists the units whose t lies from low to high, and returns their number.
func betweenGo(packing *laneTable, t []float32, low, high float32, found []int32) int {
	n := 0
	for j, x := range t {
		found[n] = int32(j)
		n += count(x >= low) & count(x <= high)
	}
	return n
}

// award makes winners of the strongest among some units, and losers of the rest.
func (c *KWTA) award(pool *contest, t []float32, units []int32, places int) {
	keys := c.keys[:len(units)]
	for n, j := range units {
		bits := math.Float32bits(t[j])
		rising := bits ^ (uint32(int32(bits)>>31) | 1<<31) // orders as the floats do
		keys[n] = uint64(rising)<<32 | uint64(j)
	}
	splitLargest(keys, places)
	for _, key := range keys[:places] {
		pool.winners[uint32(key)], pool.losers[uint32(key)] = 0, -infinity
	}
	for _, key := range keys[places:] {
		pool.winners[uint32(key)], pool.losers[uint32(key)] = infinity, 0
	}
}

// splitLargest brings the k largest of some distinct keys to the front, by quickselect.
func splitLargest(keys []uint64, k int) {
	for k > 0 && k < len(keys) {
		last := len(keys) - 1
		pivot := keys[last/2]
		keys[last/2] = keys[last]
		above := 0
		for n, key := range keys[:last] { // with no branch to mispredict
			keys[n] = keys[above]
			keys[above] = key
			above += count(key > pivot)
		}
		keys[last] = keys[above]
		keys[above] = pivot
		if above >= k {
			keys = keys[:above]
		} else {
			keys, k = keys[above+1:], k-above-1
		}
	}
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
