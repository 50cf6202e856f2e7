package core

// Settings are all that a network is built from, besides its weights and thresholds.
type Settings struct {
	Profile
	Inputs    int // input lines, 1 to MaxLines
	Ticks     int // tC, the ticks of a sample, 1 to MaxTicks
	Layers    []LayerSettings
	Eta, Iota int // the learning rates are 2^-Eta for W and 2^-Iota for θ
}

// LayerSettings are one layer's.
type LayerSettings struct {
	Neurons int
	A       int       // V and H lose 2^-A of their value each tick
	P       int64     // the raw value that a spike takes from the potential
	Grad    Surrogate // for equations 8 and 11
	Teach   Surrogate // for equation 13
	Frozen  bool      // W and θ do not learn
	Widths  Widths
	Faults  Faults
}

// FanIn returns the number of a layer's inputs. Layers count from 0.
func (s *Settings) FanIn(layer int) int {
	if layer == 0 {
		return s.Inputs
	}
	return s.Layers[layer-1].Neurons
}

// Bytes returns about how much memory a network with these settings takes.
func (s *Settings) Bytes() float64 {
	words := 5 * float64(s.foldRows()) * float64(strideOf(s.Layers[0].Neurons))
	for i, l := range s.Layers {
		words += float64(s.FanIn(i)+64) * float64(strideOf(l.Neurons))
		if i > 0 {
			words += float64(l.Neurons) * float64(strideOf(s.FanIn(i))) // the mirror
		}
	}
	return 4 * words
}
