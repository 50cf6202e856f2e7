package hw

import (
	"github.com/synaptick/synaptick/models/samact/core"
)

func on(fault core.Fault) func(*core.Faults) { return func(f *core.Faults) { f.On |= fault } }

func in(change func(*core.RegisterFault), registers ...core.Register) func(*core.Faults) {
	return func(f *core.Faults) {
		for _, r := range registers {
			change(&f.Of[r])
		}
	}
}

func kept(f *core.RegisterFault)       { f.Kept = true }
func decayLast(f *core.RegisterFault)  { f.DecayLast = true }
func reversed(f *core.RegisterFault)   { f.Reversed = true }
func transposed(f *core.RegisterFault) { f.Transposed = true }
func strict(f *core.RegisterFault)     { f.Strict = true }
func negated(f *core.RegisterFault)    { f.Negated = true }

// mistakes are the faults that no setting of the model gives.
var mistakes = []hypothesis{
	{name: "logical-shift", title: "logical shift in the decay", fault: on(core.LogicalShift), detail: evidence.logicalShift,
		advice: "look for >> in place of >>>, or an unsigned operand"},
	{name: "unextended-weights", title: "W is not sign-extended", fault: on(core.UnextendedWeights),
		advice: "each negative weight adds 2^width too much: look for a part-select, or a memory that is not declared signed"},
	{name: "unsigned-compare", title: "U and theta are compared without their signs", fault: on(core.UnsignedCompare),
		advice: "a negative U then fires: both operands must be signed"},
	{name: "strict-fire", title: "> for >= in the firing test", fault: in(strict, core.X),
		advice: "the neuron must fire when U equals theta"},
	{name: "strict-window", title: "< for <= at the edge of g'", fault: on(core.StrictWindow),
		advice: "a |u| equal to the window lies inside the peak"},
	{name: "strict-teacher", title: "> for >= in the hidden teacher", fault: in(strict, core.T),
		advice: "T must be 1 when X - D is exactly 0.5"},
	{name: "decay-after-sum", title: "U decays after the sum", fault: in(decayLast, core.U),
		advice: "only the old V decays, and the weights are added afterwards"},
	{name: "history-decay-after-sum", title: "H decays after the spike is added", fault: in(decayLast, core.H),
		advice: "only the old H decays"},
	{name: "reset-to-zero", title: "a spike resets V to 0", fault: on(core.ResetToZero), detail: evidence.subtracted,
		advice: "a spike subtracts p"},
	{name: "reset-by-theta", title: "a spike subtracts theta", fault: on(core.ResetByTheta), detail: evidence.subtracted,
		advice: "a spike subtracts p"},
	{name: "kept-v", title: "V is kept between samples", fault: in(kept, core.V), detail: leftOver(core.V),
		advice: "clear it in a sample's first step"},
	{name: "kept-h", title: "H is kept between samples", fault: in(kept, core.H), detail: leftOver(core.H),
		advice: "clear it in a sample's first step"},
	{name: "stale-h", title: "the update of W reads the last step's H", fault: on(core.StaleHistory), detail: evidence.staleHistory,
		advice: "H must be updated before the weights read it"},
	{name: "stale-h-cleared", title: "the update of W reads the last step's H, cleared between samples", fault: on(core.StaleWithinSample),
		detail: evidence.staleHistory, advice: "H must be updated before the weights read it"},
	{name: "transposed-sum", title: "W is read transposed in equation 1", fault: in(transposed, core.S), detail: evidence.addresses,
		advice: "the weight from input i to neuron j lies at j*inputs + i"},
	{name: "transposed-teacher", title: "W is read transposed in equation 13", fault: in(transposed, core.D), detail: evidence.addresses,
		advice: "the weight from input i to neuron j lies at j*inputs + i"},
	{name: "theta-sign", title: "the update of theta has the wrong sign", fault: in(negated, core.Theta),
		advice: "theta rises when the neuron fired and should not have"},
	{name: "weight-sign", title: "the update of W has the wrong sign", fault: in(negated, core.W),
		advice: "W falls when the neuron fired and should not have"},
	{name: "slope-from-v", title: "g' is taken from V", fault: on(core.SlopeFromResidue), detail: slopeFrom(core.V),
		advice: "g' reads u = U - theta"},
	{name: "slope-from-u", title: "g' is taken from U", fault: on(core.SlopeFromPotential), detail: slopeFrom(core.U),
		advice: "g' reads u = U - theta"},
	{name: "skipped-last-input", title: "the sum skips the last input", fault: on(core.SkippedLastInput), detail: evidence.lastWeight,
		advice: "check the bound of the loop or counter"},
	{name: "reversed-inputs", title: "the inputs are in reverse order", fault: in(reversed, core.S, core.H), advice: "input 0 is bit 0"},
	{name: "reversed-sum", title: "the sum takes the inputs in reverse order", fault: in(reversed, core.S), advice: "input 0 is bit 0"},
	{name: "symmetric-limit", title: "registers saturate at -max", fault: on(core.SymmetricLimit), advice: "the lowest value is -max - 1"},
}

// choices are the settings that the equations leave open, each with what it means in hardware.
var choices = []struct{ name, value, title string }{
	{"rounding", "floor", "shifts round down"},
	{"rounding", "zero", "shifts round toward zero"},
	{"rounding", "half-up", "shifts round to the nearest"},
	{"overflow", "saturate", "registers saturate"},
	{"overflow", "wrap", "registers wrap around"},
	{"sign_order", "shift-first", "a learning term is shifted, and then negated"},
	{"sign_order", "sign-first", "a learning term is negated, and then shifted"},
	{"accumulator", "wide", "the sum of weights is exact"},
	{"accumulator", "per-add", "the sum of weights is clipped after each addition"},
	{"teach_weights", "before", "the hidden teacher reads W before its update"},
	{"teach_weights", "after", "W is updated before the hidden teacher reads it"},
	{"latency", "0", "a layer gets this step's spikes"},
	{"latency", "1", "a layer gets the last step's spikes"},
	{"between", "clear", "V, H and X are cleared between samples"},
	{"between", "keep", "V, H and X are kept between samples"},
	{"period", "0", "the learning rates never fall"},
}
