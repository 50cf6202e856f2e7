package example

import "github.com/synaptick/synaptick/sim"

func (m *model) Describe() sim.Description {
	return sim.Description{
		Levels: []string{"sample", "epoch"}, Tick: sample, Substeps: 1, Axis: "epochs",
		Events: []sim.Event{{Name: "wrong", Help: "the output is more than 0.5 from its target", Expression: "abs(e) > 0.5"}},
	}
}

// Params starts with eta, mu and theta, which the app has keys for. One that does not apply says why in Unused.
// The session adds the seed.
func (m *model) Params() []sim.Param {
	return []sim.Param{
		{Name: "eta", Symbol: "η", Help: "the learning rate", Value: sim.Real(&m.eta, 0, 1), Live: true},
		{Name: "mu", Symbol: "μ", Help: "the momentum", Value: sim.Real(&m.mu, 0, 0.99).By(0.05), Live: true},
		{Name: "theta", Symbol: "θ", Help: "the loss below which the run stops", Value: sim.Real(&m.theta, 0, 1).Times(10), Live: true},
		{Name: "epochs", Help: "the most passes over the samples", Value: sim.Int(&m.epochs, 1, 1e9), Live: true},
		{Name: "inputs", Help: "how many inputs the neuron has", Value: sim.Int(&m.inputs, 1, 1024)},
	}
}

func (m *model) Signals() []sim.Signal {
	perInput := func(name, help string, values []float64) sim.Signal {
		return sim.Signal{
			Name: name, Help: help, Axes: []sim.Axis{{Name: "input", Len: m.inputs}},
			At: func(i int) float64 { return values[i] }, Follow: sim.FollowArray(&m.gauges, values, nil),
		}
	}
	// Follow is optional. It spares a breakpoint from stopping the model after every tick.
	followed := func(s sim.Signal) sim.Signal {
		s.Follow = m.gauges.Follow(s.At)
		return s
	}
	weights := perInput("w", "the weights", m.w)
	weights.Nudge = 0.1
	weights.Set = func(i int, value float64) error {
		m.w[i] = value
		return nil
	}
	return []sim.Signal{
		followed(sim.Curve("loss", "the mean of e² over the last epoch", epoch, func() float64 { return m.loss })),
		followed(sim.Scalar("d", "the teacher's output", sim.Number, func() float64 { return m.d })),
		followed(sim.Scalar("y", "the neuron's output", sim.Number, func() float64 { return m.y })),
		followed(sim.Scalar("e", "the error", sim.Number, func() float64 { return m.e })),
		perInput("x", "the inputs", m.x),
		perInput("v", "each weight's last change", m.v),
		weights,
	}
}

func (m *model) Views(sim.Ref) []sim.View {
	loss := sim.Show("", "loss")
	loss.Log = true
	return []sim.View{
		{Kind: sim.NetworkView, Title: "Network", Pages: []sim.Page{{Diagram: m.diagram()}}},
		{Kind: sim.PlotView, Title: "Loss", Pages: []sim.Page{loss}},
		{Kind: sim.RegistersView, Title: "Neuron", Row: 1, Pages: []sim.Page{sim.Show("", "d", "y", "e", "x", "v", "w")}},
		{Kind: sim.TraceView, Title: "Output and target", Row: 1, Pages: []sim.Page{sim.Show("", "y", "d")}},
	}
}
