package kernel

// SendSparse is Send for weights that are kept for the links alone: sender i's are those from starts[i] up to starts[i+1],
// and targets holds their receivers. It gives the bits that Send would with weights of 0 in the gaps.
func SendSparse(raw, inflow, weights []float32, starts, targets []int32, delta []float32, who []int32, scale float32) {
	if len(who) == 0 {
		return
	}
	for _, i := range who {
		receivers := targets[starts[i]:starts[i+1]]
		row := weights[starts[i]:][:len(receivers)]
		change := float32(scale * delta[i])
		for n, j := range receivers {
			inflow[j] += float32(change * row[n])
		}
	}
	for j, sum := range inflow[:len(raw)] {
		raw[j], inflow[j] = raw[j]+sum, 0
	}
}

// Gather copies the values at some places of a row to the front of into, and returns that.
func Gather(into, row []float32, places []int32) []float32 {
	into = into[:len(places)]
	for n, j := range places {
		into[n] = row[j]
	}
	return into
}
