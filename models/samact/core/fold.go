package core

// fold is the first layer for the length of one sample, with all the inputs that have the same spike count merged
// into one row. Such inputs spike together, so they share their H and therefore every weight update. A tick then
// costs a row for each count instead of one for each input, and the updates reach the real weights once, when the
// sample ends. That is exact because the layer is unfolded as soon as a weight might be clipped.
//
// Row k-1 stands for the inputs with count k. Silent inputs have H = 0 and learn nothing.
type fold struct {
	bank
	folding
	counts  []uint16 // each input's count, for Read
	counted bool     // counts is that of trains
}

type folding struct {
	trains Trains
	active bool // the fold holds the first layer's inputs and H, and its pending updates belong to W
	dirty  bool // some pending update is not 0
}

// foldRows returns the fold's rows, or 0 where it would be wrong or would not pay.
func (s *Settings) foldRows() int {
	if s.Between == Keep || s.Ticks > max(64, s.Inputs) {
		return 0
	}
	return wholeVectors(s.Ticks)
}

// startFold folds the first layer for the sample that is about to start.
func (n *Network) startFold() {
	n.flush()
	f, l := &n.fold, &n.layers[0]
	f.trains = n.input
	f.active = true
	f.counted = false
	clear(f.live)
	for count, lines := range f.trains.Groups() {
		f.live.Set(count-1, true)
		f.size[count-1] = int32(len(lines))
	}
	kernels.sumGroups(f.w, l.lines.w, l.stride, f.trains)
}

// flush adds the pending updates to the real weights.
func (n *Network) flush() {
	if f, l := &n.fold, &n.layers[0]; f.dirty {
		kernels.spreadGroups(l.lines.w, f.pending, l.stride, f.trains)
		f.dirty = false
	}
}

// unfold gives the first layer its own inputs, H and W back.
func (n *Network) unfold() {
	f, lines := &n.fold, &n.layers[0].lines
	if !f.active {
		return
	}
	n.flush()
	clear(lines.h)
	clear(lines.in)
	for count, group := range f.trains.Groups() {
		for _, i := range group {
			lines.h[i] = f.h[count-1]
			lines.in.Set(int(i), f.in.Bit(count-1) == 1)
		}
	}
	f.active = false
}

// foldRow returns the row that stands for input i, or -1 for a silent input.
func (n *Network) foldRow(i int) int {
	f := &n.fold
	if !f.counted {
		if f.counts == nil {
			f.counts = make([]uint16, n.settings.Inputs)
		}
		f.trains.Counts(f.counts)
		f.counted = true
	}
	return int(f.counts[i]) - 1
}
