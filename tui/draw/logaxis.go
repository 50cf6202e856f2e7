package draw

import "math"

// ladder is round numbers that lie evenly, or very nearly, along a logarithmic axis.
type ladder struct {
	decades   float64   // from one rung to the next
	multiples []float64 // the rungs within a decade, if it has several
	farthest  int       // the most rows between rungs at which each still falls on its own row
}

var fineLadders = []ladder{
	{1.0 / 6, []float64{1, 1.5, 2, 3, 5, 7}, 2},
	{1.0 / 3, []float64{1, 2, 5}, 5},
	{1.0 / 2, []float64{1, 3}, 5},
}

func (l ladder) rung(i int) float64 {
	n := len(l.multiples)
	if n == 0 {
		return math.Pow(10, float64(i)*l.decades)
	}
	within := (i%n + n) % n
	return l.multiples[within] * math.Pow(10, float64((i-within)/n))
}

// logOnRows widens a logarithmic axis as little as puts its labels on evenly spaced rows.
func (a Axis) logOnRows(rows int) Axis {
	low, high := math.Log10(a.Low), math.Log10(a.High)
	ladders := fineLadders[:len(fineLadders):len(fineLadders)]
	for decades := 1.0; decades <= max(high-low, 1)+1; decades++ {
		ladders = append(ladders, ladder{decades: decades, farthest: 5})
	}
	best := a
	least := math.Inf(1)
	nearest := 2 // a blank row between labels, where there are enough
	if rows < 5 {
		nearest = 1
	}
	for _, l := range ladders {
		for apart := min(l.farthest, rows-1); apart >= nearest; apart-- {
			perRow := l.decades / float64(apart)
			bottom := int(math.Floor(low/perRow + 1e-9))
			top := bottom + rows - 1
			first := int(math.Ceil(float64(bottom) / float64(apart)))
			if float64(top)*perRow < high-1e-9 || (first+1)*apart > top || perRow >= least-1e-12 || float64(top)*perRow > 305 {
				continue
			}
			best = Axis{Low: math.Pow(10, float64(bottom)*perRow), High: math.Pow(10, float64(top)*perRow), Log: true}
			best.rungs = &rungs{l, first, (top-first*apart)/apart + 1}
			least = perRow
		}
	}
	return best
}

// rungs are the part of a ladder that an axis is labelled with.
type rungs struct {
	ladder
	first, count int
}

func (r rungs) ticks() (ticks []tick) {
	for i := range r.count {
		v := r.rung(r.first + i)
		ticks = append(ticks, tick{v, Short(v)})
	}
	return ticks
}
