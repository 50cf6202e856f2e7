package samact

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/format/dataset"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

// Params returns the parameter table. A parameter for every layer comes before those for one layer, which override it.
func (m *Model) Params() []sim.Param {
	params := slices.Concat(m.trainingParams(), m.neuronParams(), m.profileParams(), m.widthParams(), m.dataParams())
	for layer := range m.layers {
		params = append(params, m.layerParams(layer)...)
	}
	for i := range params {
		if params[i].Live {
			params[i].Apply = m.apply
		}
	}
	return params
}

func (m *Model) trainingParams() []sim.Param {
	return []sim.Param{
		{Name: "eta", Symbol: "η", Help: "the weights' learning rate, as a shift: η = 2^-eta", Live: true,
			Value: scheduleValue(&m.eta, &m.etaGiven, shiftValue(&m.eta, "eta", "η")), Shown: func() string { return m.showRate(m.eta) }},
		{Name: "mu", Symbol: "μ", Help: "momentum", Unused: "the hardware has no momentum", Value: sim.Real(new(float64), 0, 0)},
		{Name: "theta", Symbol: "θ",
			Help: "the firing thresholds, which are then learned: a value writes them all, and +=X or -=X shifts them all",
			Live: true, Value: m.thetaValue(), Shown: m.showTheta},
		{Name: "iota", Symbol: "ι", Help: "the thresholds' learning rate, as a shift: ι = 2^-iota", Live: true,
			Value: shiftValue(&m.iota, "iota", "ι"), Shown: func() string { return m.showRate(m.iota) }},
		{Name: "period", Help: "both rates halve after every so many epochs; 0 keeps them", Live: true,
			Value: scheduleValue(&m.period, &m.periodGiven, sim.Int(&m.period, 0, maxEpochs))},
		{Name: "epochs", Help: "passes over the training rows", Live: true,
			Value: scheduleValue(&m.epochs, &m.epochsGiven, sim.Int(&m.epochs, 1, maxEpochs))},
		{Name: "hidden", Help: "the neurons of each hidden layer, such as 96,64", Reshapes: true, Value: m.hiddenValue()},
		{Name: "ticks", Symbol: "tC", Help: "the ticks of one sample", Value: sim.Int(&m.ticks, 1, maxTicks)},
		{Name: "lines", Help: "input lines for each feature: 1 is the rate code, and more make a thermometer code",
			Value: sim.OrAuto(&m.lines, sim.Int(&m.lines, 1, 256))},
	}
}

// showRate gives a rate as it was set, and as the schedule has it now.
func (m *Model) showRate(set int) string {
	if eta, _ := m.rates(); eta != m.eta {
		return fmt.Sprintf("2^-%d, now 2^-%d", set, set+eta-m.eta)
	}
	return fmt.Sprintf("2^-%d", set)
}

func (m *Model) showTheta() string {
	var sum, n int64
	for layer, l := range m.layers {
		for j := range l.neurons {
			sum, n = sum+m.net.Read(layer, core.Theta, j), n+1
		}
	}
	if mean := m.format().Real(sum / n); sum != n*m.raw(m.theta) {
		return fmt.Sprintf("%.4g, mean %.2f", m.theta, mean)
	}
	return fmt.Sprintf("%.4g", m.theta)
}

// neuronParams set every layer at once.
func (m *Model) neuronParams() []sim.Param {
	window := func(name, help string, field func(*core.Surrogate) *int) sim.Param {
		return m.forEveryLayer(name, help, func(l *layerConfig) sim.Value {
			return alsoSetting(sim.Int(field(&l.grad), 0, core.MaxShift), sim.Int(field(&l.teach), 0, core.MaxShift))
		})
	}
	return []sim.Param{
		m.forEveryLayer("A", leakHelp, leakValue),
		m.forEveryLayer("p", residueHelp, residueValue),
		window("alpha", "the step surrogates' peak is 2^-alpha high", func(s *core.Surrogate) *int { return &s.Alpha }),
		window("beta", "the step surrogates' floor is 2^-beta high", func(s *core.Surrogate) *int { return &s.Beta }),
		window("gamma", "the step surrogates' peak spans |u| <= 2^-gamma", func(s *core.Surrogate) *int { return &s.Gamma }),
		m.forEveryLayer("grad", gradHelp, gradValue),
		m.forEveryLayer("teach", teachHelp, teachValue),
	}
}

const (
	leakHelp    = "V and H lose 2^-A of their value each tick"
	residueHelp = "what a spike takes from the potential"
	gradHelp    = "the surrogate g'(u) in the updates of W and θ"
	teachHelp   = "the surrogate g'(u) that teaches the layer below; the vendor holds patent 7792178 on linear here"
)

func leakValue(l *layerConfig) sim.Value    { return sim.Int(&l.a, 1, 10) }
func residueValue(l *layerConfig) sim.Value { return sim.Real(&l.p, 0.0001, 1.9999).By(0.0625) }
func gradValue(l *layerConfig) sim.Value    { return surrogateValue(&l.grad) }
func teachValue(l *layerConfig) sim.Value   { return surrogateValue(&l.teach) }

func (m *Model) forEveryLayer(name, help string, value func(*layerConfig) sim.Value) sim.Param {
	each := make([]sim.Value, len(m.layers))
	for i := range each {
		each[i] = value(&m.layers[i])
	}
	return sim.Param{Name: name, Help: help, Live: true, Value: alsoSetting(value(&m.everyLayer), each...), Shown: func() string {
		texts := make([]string, len(each))
		for i, v := range each {
			texts[i] = v.Get()
		}
		if len(slices.Compact(slices.Clone(texts))) == 1 {
			return texts[0]
		}
		return strings.Join(texts, ", ")
	}}
}

func (m *Model) layerParams(layer int) []sim.Param {
	l := &m.layers[layer]
	params := []sim.Param{
		{Name: "A", Help: leakHelp, Live: true, Value: leakValue(l)},
		{Name: "p", Help: residueHelp, Live: true, Value: residueValue(l)},
		{Name: "grad", Help: gradHelp, Live: true, Value: gradValue(l)},
		{Name: "teach", Help: teachHelp, Live: true, Value: teachValue(l)},
		{Name: "frozen", Help: "W and θ stay as they are; the layer still teaches the one below", Live: true, Value: sim.Bool(&l.frozen)},
		{Name: "weights", Help: "raw starting weights, a row for each neuron, in place of random ones",
			Value: rowsValue(&l.weights, -1<<31, 1<<31-1)},
	}
	params = append(params, l.widthParams()...)
	if layer == 0 {
		params = slices.DeleteFunc(params, func(p sim.Param) bool { return p.Name == "teach" }) // there is no layer below
	}
	for i := range params {
		params[i].Name = fmt.Sprintf("l%d.%s", layer+1, params[i].Name)
		params[i].Advanced = true
	}
	return params
}

func (m *Model) profileParams() []sim.Param {
	p := &m.profile
	return []sim.Param{
		{Name: "bits", Help: "the width of each register that has none of its own", Value: sim.Int(&p.Bits, 6, 32)},
		{Name: "frac", Help: "how many bits of every register lie after the binary point", Value: sim.Int(&p.Frac, 1, 30)},
		{Name: "rounding", Help: "what a right shift does with the bits that it drops", Live: true,
			Value: sim.Choice(&p.Rounding, "floor", "zero", "half-up")},
		{Name: "overflow", Help: "what becomes of a value that does not fit its register", Live: true,
			Value: sim.Choice(&p.Overflow, "saturate", "wrap")},
		{Name: "sign_order", Help: "whether a learning term is shifted or negated first", Live: true, Advanced: true,
			Value: sim.Choice(&p.SignOrder, "shift-first", "sign-first")},
		{Name: "accumulator", Help: "whether S is exact, or is fitted to the register after each addition", Live: true, Advanced: true,
			Value: sim.Choice(&p.Accumulator, "wide", "per-add")},
		{Name: "teach_weights", Help: "whether the hidden teacher reads W before or after this tick's update", Advanced: true,
			Value: sim.Choice(&p.TeachWeights, "before", "after")},
		{Name: "latency", Help: "the ticks that a spike takes to reach the next layer", Advanced: true, Value: sim.Int(&p.Latency, 0, 1)},
		{Name: "between", Help: "whether V, H and X are cleared or kept between samples", Advanced: true,
			Value: sim.Choice(&p.Between, "clear", "keep")},
		{Name: "pattern", Help: "whether a line's spikes are spread over the sample or come in one burst", Advanced: true,
			Value: sim.Choice(&p.Pattern, "spread", "burst")},
		{Name: "init", Help: "the scale and distribution of the starting weights", Advanced: true,
			Value: sim.Choice(&m.initialiser, initialiserNames...)},
	}
}

func (m *Model) dataParams() []sim.Param {
	params := []sim.Param{{Name: "task", Help: "what to learn from the data", Reshapes: true, Value: sim.Choice(&m.task, taskNames...)}}
	add := func(name, help string, value sim.Value, tasks ...task) {
		p := sim.Param{Name: name, Help: help, Value: value}
		if !slices.Contains(tasks, m.task) {
			p.Unused = "the task is " + taskNames[m.task]
		}
		params = append(params, p)
	}
	tables := []task{classify, regress, anomaly}
	add("label", "the columns to predict, by name or number; by default the last, and none for unlabelled anomaly data",
		sim.Words(&m.labels), tables...)
	add("ignore", "columns to leave out", sim.Words(&m.ignore), tables...)
	add("keep", "columns that are features, even if they look like row numbers, times or names", sim.Words(&m.keep), tables...)
	for _, p := range m.reading.Params() {
		add(p.Name, p.Help, p.Value, tables...)
	}
	add("split", "how the test rows are chosen", sim.Choice(&m.split, dataset.Splits...), tables...)
	add("validate", "leaves the test rows unseen, and scores on rows held out of the training rows", sim.Bool(&m.validating), tables...)
	add("scale", "how values become 0 to 1: auto, quantile, robust, the extremes of the train rows or of all, or a range such as 0..16",
		scaleValue(&m.scale), tables...)
	add("balance", "each epoch draws every class equally often, so that rare ones are learned", sim.Bool(&m.balancing), classify)
	add("stream", "one pass in the file's order, with each row answered before it is learned", m.streamValue(), tables...)
	params[len(params)-1].Live = true
	add("window", "the samples of a sound, or rows of a table, that make one spectrogram; 0 takes whole sounds and single rows",
		sim.OrAuto(&m.window, sim.Int(&m.window, 0, 1<<24).Times(2)), classify, anomaly)
	add("device", "columns that tell apart the devices of a time series, or none; by default those named like device or sensor_id",
		sim.Words(&m.devices), classify, anomaly)
	add("image_width",
		"the width that pictures are averaged down to, or at which a table's features are drawn; 0 chooses it, or draws bars",
		sim.Int(&m.imageWidth, 0, core.MaxLines), tables...)
	add("decoder", "majority has an output for each class, and binary one output for two classes",
		sim.Choice(&m.decoder, "majority", "binary"), classify)
	add("out_lines", "output neurons for each target", sim.Int(&m.outLines, 1, 256), regress)
	add("normal", "the classes to train on; by default the commonest", sim.Words(&m.normal), anomaly)
	add("input_counts", "the spikes of each input line, a row for each sample", rowsValue(&m.inputCounts, 0, maxTicks), counts)
	add("teacher_counts", "the spikes of each output's teacher, a row for each sample", rowsValue(&m.teacherCounts, 0, maxTicks), counts)
	for i := range params {
		params[i].Advanced = true
	}
	return params
}
