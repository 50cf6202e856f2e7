package leabra

import (
	"errors"
	"iter"
	"slices"

	"github.com/synaptick/synaptick/models/leabra/kernel"
	"github.com/synaptick/synaptick/models/leabra/wiring"
)

// mask says which units a projection links, and where each link's values are kept. It never changes, so copies share it.
//
// A full mask keeps a padded row of receivers for each sender. A sparse one keeps its links alone, sender by sender,
// and then a vector of 0. Its first place stands for every link that does not exist.
type mask struct {
	senders, receivers int
	count              int  // of links
	skipsSelf          bool // the two layers are one, and no unit is linked to itself

	stride int // full: the length of a row
	kernel.Sparse
}

func fullMask(senders, receivers int, skipsSelf bool) *mask {
	k := &mask{senders: senders, receivers: receivers, count: senders * receivers, skipsSelf: skipsSelf, stride: kernel.Padded(receivers)}
	if skipsSelf {
		k.count -= senders
	}
	return k
}

var errTooManyLinks = errors.New("too many links")

// newMask goes through the links twice: to count them, giving up past most, and to list them.
func newMask(senders, receivers int, lateral bool, links wiring.Pairs, most int) (*mask, error) {
	k := &mask{senders: senders, receivers: receivers, skipsSelf: lateral}
	k.Starts = make([]int32, senders+1)
	for j, i := range links {
		k.count++
		if k.count > most {
			return nil, errTooManyLinks
		}
		k.Starts[i+1]++
		k.skipsSelf = k.skipsSelf && j != i
	}
	if full := fullMask(senders, receivers, k.skipsSelf); full.count == k.count {
		return full, nil
	}
	for i := range senders {
		k.Starts[i+1] += k.Starts[i]
	}
	k.Targets = make([]int32, k.count)
	next := slices.Clone(k.Starts)
	for j, i := range links {
		k.Targets[next[i]] = int32(j)
		next[i]++
	}
	k.Block()
	return k, nil
}

func (k *mask) sparse() bool { return k.Starts != nil }

// places returns the length of an array with a value for each link.
func (k *mask) places() int {
	if k.sparse() {
		return k.count + kernel.Lanes
	}
	return k.senders * k.stride
}

// receiversOf returns where a sparse mask keeps sender i's links, and their receivers.
func (k *mask) receiversOf(i int) (first int, receivers []int32) {
	return int(k.Starts[i]), k.Receivers(i)
}

// rowOf returns where sender i's links begin.
func (k *mask) rowOf(i int) int {
	if k.sparse() {
		return int(k.Starts[i])
	}
	return i * k.stride
}

// facing lines a row of the receivers' values up with sender i's links, in whole vectors, using spare if it must.
// A place that holds no link of the sender's faces 0, and so does not learn.
func (k *mask) facing(i int, row, spare []float32) []float32 {
	switch {
	case k.sparse():
		return k.Gather(i, spare, row)
	case k.skipsSelf:
		copy(spare, row)
		spare[i] = 0
		return spare
	}
	return row
}

// at returns where the link to receiver j from sender i is kept.
func (k *mask) at(j, i int) int {
	if !k.sparse() {
		return i*k.stride + j
	}
	first, receivers := k.receiversOf(i)
	if n, found := slices.BinarySearch(receivers, int32(j)); found {
		return first + n
	}
	return k.count
}

// placeOf is at for an element of a table with a row for each receiver.
func (k *mask) placeOf(element int) int { return k.at(element/k.senders, element%k.senders) }

// tabulate returns a full mask's values as a table with a row for each receiver. It uses a buffer if that has room.
func (k *mask) tabulate(buffer, values []float32) []float32 {
	n := k.senders * k.receivers
	table := slices.Grow(buffer[:0], n)[:n]
	kernel.Transpose(table, k.senders, values, k.stride, k.senders, k.receivers)
	return table
}

func (k *mask) linked(j, i int) bool {
	if k.sparse() {
		return k.at(j, i) < k.count
	}
	return j != i || !k.skipsSelf
}

// link is one link, and its place in the projection's arrays.
type link struct{ j, i, at int }

// eachLink goes through the links sender by sender.
func (k *mask) eachLink(yield func(link) bool) {
	for i := range k.senders {
		for l := range k.linksFrom(i) {
			if !yield(l) {
				return
			}
		}
	}
}

func (k *mask) linksFrom(i int) iter.Seq[link] {
	return func(yield func(link) bool) {
		if k.sparse() {
			first, receivers := k.receiversOf(i)
			for n, j := range receivers {
				if !yield(link{int(j), i, first + n}) {
					return
				}
			}
			return
		}
		for j := range k.receivers {
			if k.linked(j, i) && !yield(link{j, i, k.at(j, i)}) {
				return
			}
		}
	}
}

// reversed yields the links of the projection that runs the other way.
func (k *mask) reversed(yield func(j, i int) bool) {
	for l := range k.eachLink {
		if !yield(l.i, l.j) {
			return
		}
	}
}

// span is the receivers from first up to end.
type span struct{ first, end int }

// fanIn returns the mean number of links into a receiver.
func (k *mask) fanIn() float32 { return float32(float64(k.count) / float64(k.receivers)) }

func (k *mask) equal(other *mask) bool {
	return k.count == other.count && k.skipsSelf == other.skipsSelf && slices.Equal(k.Starts, other.Starts) &&
		slices.Equal(k.Targets, other.Targets)
}
