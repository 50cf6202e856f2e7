package kernel

// Sparse says which receivers each sender has, where weights are kept for the links alone. A row of such weights has a
// vector of finite values past the last link.
type Sparse struct {
	Starts  []int32 // where each sender's links begin, and then where the last one's end
	Targets []int32 // each link's receiver, rising within a sender

	// The same by blocks, which the vector loops take. Links that lie too far apart have none.
	blockStarts []int32
	blocks      []block
}

// block is a sender's links to one vector of receivers.
type block struct {
	first uint16 // the vector's first receiver
	lanes uint8  // the set of those that are linked
	links uint8  // how many they are
}

// Block prepares the vector loops, where they would take 1.5 links or more at a time.
func (s *Sparse) Block() {
	starts := make([]int32, len(s.Starts))
	var blocks []block
	for i := range len(s.Starts) - 1 {
		for n, j := range s.Receivers(i) {
			first := uint16(j / Lanes * Lanes)
			if n == 0 || blocks[len(blocks)-1].first != first {
				blocks = append(blocks, block{first: first})
			}
			last := &blocks[len(blocks)-1]
			last.lanes |= 1 << (j % Lanes)
			last.links++
		}
		starts[i+1] = int32(len(blocks))
	}
	if 2*len(s.Targets) >= 3*len(blocks) {
		s.blockStarts, s.blocks = starts, blocks
	}
}

// Size returns how many values of 4 bytes the links take.
func (s *Sparse) Size() int { return len(s.Targets) + len(s.blocks) }

// Receivers returns sender i's.
func (s *Sparse) Receivers(i int) []int32 { return s.Targets[s.Starts[i]:s.Starts[i+1]] }

// Send gives the bits that Flow.Send would, with weights of 0 in the gaps.
func (s *Sparse) Send(c *Flow) {
	if s.blocks == nil {
		scatterGo(c, s, nil)
		return
	}
	scatter(c, s, unpacking)
}

func scatterGo(c *Flow, s *Sparse, unpacking *laneTable) {
	inflow := c.Inflow
	for _, i := range c.Who {
		receivers := s.Receivers(int(i))
		row := c.Weights[s.Starts[i]:][:len(receivers)]
		change := float32(c.Scale * c.Delta[i])
		for n, j := range receivers {
			inflow[j] += float32(change * row[n])
		}
	}
	c.deliver()
}

// Gather copies sender i's receivers' values from a row to the front of into, and returns that, padded with 0.
// Into has room for a vector more than the row.
func (s *Sparse) Gather(i int, into, row []float32) []float32 {
	into = into[:len(row)+Lanes]
	if s.blocks == nil {
		gatherGo(s, i, into, row, nil)
	} else {
		gather(s, i, into, row, packing)
	}
	return into[:Padded(len(s.Receivers(i)))]
}

func gatherGo(s *Sparse, i int, into, row []float32, packing *laneTable) {
	receivers := s.Receivers(i)
	for n, j := range receivers {
		into[n] = row[j]
	}
	*(*[Lanes]float32)(into[len(receivers):]) = [Lanes]float32{}
}
