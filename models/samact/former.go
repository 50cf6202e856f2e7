package samact

import "github.com/synaptick/synaptick/sim"

// This file holds what earlier editions chose. Saved runs rely on it, so nothing in it changes.

func formerDefaults(*sim.Setup) []sim.Setting {
	return sim.ParseSettings(`
		eta=auto theta=0.5 iota=5 period=auto epochs=auto hidden=auto ticks=32 lines=auto
		A=3 p=0.75 alpha=0 beta=2 gamma=0 grad=step(0,2,0) teach=step(0,2,0) *.frozen=false
		bits=32 frac=20 rounding=floor overflow=saturate hbits=0 sign_order=shift-first accumulator=wide
		teach_weights=before latency=0 between=clear pattern=spread init=kaiming-uniform
		task=classify split=auto validate=false scale=train image_width=0 window=auto decoder=majority out_lines=16`)
}

var firstSizing = sizing{
	lines:       map[task]lineBudget{classify: {128, 8}, regress: {256, 16}, anomaly: {64, 4}},
	leastHidden: 64, mostHidden: 512,
	leastCode: 4, mostCode: 64,
	hiddenResidue: 0.75,
	leastEta:      8, etaOverBits: 2,
	fewRows: 300, manyRows: 8000,
	periods: 10,
}
