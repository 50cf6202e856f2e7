package surveybench

import (
	"slices"
	"strings"

	"github.com/synaptick/synaptick/bench/measure"
)

// The lengths give a plain run about 0.15 s, so that start-up is a small part of it.
var families = []*family{
	{
		name: "SAMACT, digits", unit: "synapse-tick", preset: "samact/digits", shape: "hidden=SIZE ticks={8|32|32|128} " + endless["samact"],
		least: 8, most: 512, ticks: func(n int) int { return 5e7 / (n + 24) }, units: perTick(func(n int) int { return 74 * n }),
		ways: everyWay, variationGroups: [][]variation{samactFormats, samactRules, samactBreaks, travel("l1.W[0,0]", "eta 9")},
	},
	{
		name: "SAMACT, two hidden layers", unit: "synapse-tick", preset: "samact/digits", shape: "hidden=SIZE,SIZE " + endless["samact"],
		least: 16, most: 256, ticks: func(n int) int { return 4e8 / (n*n/4 + 20*n + 500) },
		units: perTick(func(n int) int { return n * (n + 74) }),
		ways:  everyWay, variationGroups: [][]variation{samactFormats[:6], settings("l1.frozen=true", "teach=linear(1)", "latency=1")},
	},
	{
		name: "SAMACT, own table", unit: "synapse-tick", preset: "samact/classify", shape: "hidden=SIZE lines=4 " + endless["samact"],
		data: tableInput, dataSize: 1000,
		least: 16, most: 256, ticks: func(n int) int { return 3e7 / (n + 24) }, units: perTick(func(n int) int { return 68 * n }),
		ways: localWays, variationGroups: [][]variation{
			{{set: "balance=true"}, {set: "validate=true"}, {set: "stream=true", passes: 2}, {midway: "import data DATA"}},
			samactFormats[:2],
		},
	},
	{
		name: "SAMACT, auto-encoder", unit: "synapse-tick", preset: "samact/anomaly", shape: "hidden=SIZE " + endless["samact"],
		least: 8, most: 128, ticks: func(n int) int { return 1e7 / (n + 16) }, units: perTick(func(n int) int { return 128 * n }),
		ways: everyWay, variationGroups: [][]variation{samactFormats[:3], {{set: "stream=true", passes: 2}, {set: "rounding=zero"}}},
	},
	{
		name: "SAMACT, a line for each tick", unit: "line", preset: "samact/digits",
		shape: "hidden=SIZE " + endless["samact"], line: "step 1 tick",
		least: 8, most: 128, ticks: func(int) int { return 20000 }, units: perTick(func(int) int { return 1 }),
		ways: []*way{viaPipe}, variationGroups: [][]variation{
			{
				{line: "feed 0x1248124812481248 0x4"}, {line: "feed 0xff00ff00ff00ff"},
				{line: "step 1 tick; print {l1.U[0]|--raw l2.U|loss}", passes: 2}, {line: "set l1.V[0] 0; step 1 tick", passes: 2},
			},
			samactFormats[:1], {{before: "break l1.U[0] > 1e9"}},
		},
	},
	{
		name: "Reading a table", unit: "cell", preset: "samact/classify", shape: "hidden=16 lines=1 ticks=8", data: tableInput,
		least: 8192, most: 65536, ticks: justLoad, units: perSize(17),
		ways: localWays, variationGroups: [][]variation{
			append(forms("gaps", "wild", "semicolons", "quoted", "utf16", "names", "words", "times", ".csv.gz"),
				variation{form: "faults", refused: true}, variation{form: "series", set: "window={16|64}"}),
			append(settings("scale={quantile|robust|all}", "task=anomaly", "split=ordered balance=true"),
				variation{after: "import {data|test} DATA", passes: 2}),
		},
	},
	{
		name: "Reading sounds", unit: "sample", preset: "samact/classify", shape: "hidden=16", data: soundsInput,
		least: 64, most: 256, ticks: justLoad, units: perSize(clipFrames),
		ways: localWays, variationGroups: [][]variation{
			forms("{8bit|24bit}", "float", "stereo", "44kHz", "long", ".zip"),
			{{set: "window={256|1000|4096}"}, {set: "task=anomaly"}, {after: "import data DATA", passes: 2}},
		},
	},
	{
		name: "Reading a folder of pictures", unit: "pixel", preset: "samact/classify", shape: "hidden=16", data: picturesInput,
		least: 256, most: 1024, ticks: justLoad, units: perSize(pictureSide * pictureSide),
		ways: localWays, variationGroups: [][]variation{
			forms(".jpg", "{.bmp|.tif|.gif}", ".deep.png", ".zip"),
			{{set: "image_width={8|20}"}, {after: "import data DATA", passes: 2}},
		},
	},
	{
		name: "Fitting samples", unit: "row", preset: "dynsyn/fit", shape: "iterations=20", data: samplesInput,
		least: 32768, most: 262144, units: perSize(1),
		ways: localWays, variationGroups: [][]variation{
			append(forms("gaps", "sweep", "sem"), variation{form: "cell", passes: 2}),
			append(settings("optimizer={sd|momentum|rp|irprop}", "optimizer=cg", "errors=independent", "start.gamma=0.5 rate.gamma=0"), race),
			{{before: "break {alpha|max(e)} > 1e9"}, {after: "export predictions OUT.npy --force"}},
		},
	},
	{
		name: "Fitting pulses", unit: "row", preset: "dynsyn/pulses", shape: "iterations=20 form={paper|tm}", data: pulsesInput,
		least: 2048, most: 16384, units: perSize(1),
		ways: localWays, variationGroups: [][]variation{
			{{form: "sem"}, {form: "cell", passes: 2}},
			append(settings("optimizer={cg|irprop}", "errors={independent|serial}"), race),
		},
	},
	{
		name: "Synapse networks", unit: "synapse-sample", preset: "dynsyn/quadratic",
		shape: "hidden=SIZE,SIZE samples=1000 " + endless["dynsyn"],
		least: 2, most: 32, ticks: func(n int) int { return 2e4/(n*n+2*n+16) + 10 },
		units: perTick(func(n int) int { return 1000 * n * (n + 2) }),
		ways:  everyWay, mostServed: 4, variationGroups: [][]variation{
			append(settings("optimizer={sd|momentum} eta=0.001", "optimizer={rp|rp-momentum}", "task=back-tsoi", "dt={0.01|1}"),
				variation{set: "samples=250", passes: 0.25}, variation{set: "samples=3001", passes: 3}),
			breaks("l1.alpha[0,0]", "l2.w", "l2.gamma"), travel("l1.alpha[0,0]", "eta 0.002"),
		},
	},
	{
		name: "Synapse networks, own signals", unit: "synapse-sample", preset: "dynsyn/network",
		shape: "optimizer={irprop|lm} " + endless["dynsyn"],
		data:  samplesInput, least: 1024, most: 8192, ticks: func(int) int { return 20 },
		units: perTick(func(rows int) int { return 24 * rows }),
		ways:  localWays, variationGroups: [][]variation{
			{{set: "test_share=0.1"}, {set: "hidden=12"}, {set: "hidden=3,3,3"}}, {{before: "break max(g) > 1e9"}, {after: "back 1"}},
		},
	},
	leabraFamily("Leabra, classic", "leabra/associator", slices.Concat(leabraRules, settings(
		"output=spikes", "Hidden1.kwta={basic|average}", "Hidden1.k=2", "hebb={0|1}", "accommodation=true", "Output.k_from_target=true"))),
	leabraFamily("Leabra, modern", "leabra/associator-modern", slices.Concat(leabraRules, settings(
		"normalise=false mu=0", "InputToHidden1.hebb={0.5|1}", "Hidden1.inhibition=1.2"))),
	{
		name: "Leabra, own patterns", unit: "row", preset: "leabra/associator", shape: "epochs=1", data: patternsInput,
		least: 256, most: 2048, units: perSize(1),
		ways:            localWays,
		variationGroups: [][]variation{settings("scoring=nearest", "held_out=0.3", "response=Output", "order=listed carry=0.5")},
	},
	{
		name: "Wavelet network", unit: "neuron-tick", preset: "snnfwt/haar", shape: "size=SIZE " + endless["snnfwt"],
		least: 32, most: 512, ticks: func(n int) int { return 1e8/(n*n+500) + 40 }, units: perTick(func(n int) int { return n * n * 23 / 4 }),
		ways: everyWay, variationGroups: [][]variation{
			{
				{set: "wavelet=db2", passes: 2}, {set: "levels={2|3|4}", passes: 1.25}, {set: "noise={0.03|1}"},
				{set: "theta={0.25|5}"}, {set: "gain=16"}, {set: "tau_s=0.5 tau_i=0.5 base=0"},
			},
			breaks("l1.Hon.v[3,3]", "l1.Hon.v", "in.count"), travel("l1.cH[3,3]", "theta 2"),
		},
	},
	{
		name: "Reading a picture", unit: "pixel", preset: "snnfwt/haar", shape: "size=128", data: pictureInput,
		least: 1024, most: 2048, ticks: justLoad, units: func(side, _ int) float64 { return float64(side * side * 3 / 4) },
		ways: localWays, variationGroups: [][]variation{forms(".jpg", "{.bmp|.tif}", ".gif", "{.grey.png|.deep.png}")},
	},
	{
		name: "Textures, own pictures", unit: "pixel-tick", preset: "snnfwt/textures",
		shape: "size=0 " + endless["snnfwt"], data: picturesInput,
		least: 16, most: 128, ticks: func(n int) int { return 12000/n + 60 },
		units: perTick(func(n int) int { return n * pictureSide * pictureSide }),
		ways:  localWays, variationGroups: [][]variation{settings("tile={8|16|64}", "validate=true", "levels=1")},
	},
}

var endless = measure.Endless

// The first way of a family is its neighbours'.
var (
	localWays = []*way{viaRun, viaRun, viaRun, viaThreads, viaPipe, viaApp, viaApp}
	everyWay  = append(slices.Clone(localWays), viaSSH, viaSSH)
)

var race = variation{set: "race=true", passes: 7}

var samactFormats = settings(
	"bits=16 frac=12 accumulator=per-add overflow={saturate|wrap}", "frac={24|26|28}", "bits={10|12} frac=8 overflow={saturate|wrap}",
	"bits=11 frac=8 wbits=9 thetabits=10 hbits=12", "bits={18|24|32} frac=14 accumulator=per-add", "rounding={zero|half-up}",
	"bits=16 frac={10|12}", "bits=8 frac=4", "bits=20 frac=16 overflow=wrap rounding={floor|zero|half-up}", "sbits={22|24|40}",
	"frac=12 l1.wbits={10|13} l2.ubits=15 vbits={14|20}", "hbits=22 overflow={saturate|wrap}", "bits=12 frac=8 ubits=24 vbits=24 sbits=12",
)

var samactRules = settings(
	"sign_order=sign-first", "teach_weights=after", "latency=1", "between=keep", "pattern=burst", "teach=linear({-2|0|1})",
	"grad=linear({-2|0})", "A={1|6|10}", "p={0.25|1.9}", "eta={3|14}", "l{1|2}.frozen=true", "alpha=1 beta={2|9} gamma=2", "l2.A=5 l1.p=0.5",
)

var samactBreaks = append(breaks("l1.U[3]", "l{1|2}.V", "l{1|2}.W"),
	variation{before: "break l1.H[5] > 1e9"}, variation{before: "break l1.W[2,9] > 1e9"},
	variation{before: "break l1.U[3] + l2.theta[1] > 1e9"})

var leabraRules = settings(
	"noise=0.005", "Hidden1.lesion=0.3", "InputToHidden1.lesion=0.3 Hidden1ToHidden2.lesion=0.3", "send_delta=0 send_threshold=0",
	"Hidden1ToHidden2.links=random Hidden1ToHidden2.density={0.1|0.5|0.9}", "Hidden1ToHidden2.links=one-to-one",
	"Hidden1ToHidden2.links=circle Hidden1ToHidden2.radius=5", "Hidden2ToHidden1.inhibitory=true", "Input.clamp=soft",
)

// leabraFamily counts every pair of units in a projection as a synapse, so sparse links are held to the cost of full ones.
func leabraFamily(name, preset string, rules []variation) *family {
	synapses := func(n int) int { return 2*n*n + 75*n }
	return &family{
		name: name, unit: "synapse-cycle", preset: preset, shape: "Hidden1.shape=SIZE Hidden2.shape=SIZE " + endless["leabra"],
		least: 16, most: 512, ticks: func(n int) int { return 3e9 / (synapses(n) + 200*n + 20000) }, units: perTick(synapses),
		ways: everyWay, variationGroups: [][]variation{
			rules, breaks("Hidden1.y[3]", "Hidden1.Vm", "Hidden1ToHidden2.W"), travel("Hidden1.y[3]", "{eta 0.02|Hidden2.lesion 0.2}"),
		},
	}
}

// breaks returns breakpoints that never fire: on one value, on an array that changes in every tick, and on a large one.
func breaks(cell, array, large string) (variations []variation) {
	names := strings.NewReplacer("CELL", cell, "ARRAY", array, "LARGE", large)
	for _, condition := range []string{
		"{CELL|abs(CELL)|loss} > 1e9", "CELL > 1e9 && tick >= 2",
		"{ARRAY|max(ARRAY)|mean(ARRAY)} > 1e9", "{LARGE|max(LARGE)|sum(LARGE)} > 1e19",
	} {
		variations = append(variations, variation{before: "break " + names.Replace(condition)})
	}
	return variations
}

// travel returns edits, ghosts, seeks and saving. A ghost and a search backwards go over the run a second time.
func travel(cell, edit string) []variation {
	return []variation{
		{midway: "set " + edit, after: "effect", passes: 2},
		{after: "{back 1; back 1; back 1|goto HALF}; why " + cell},
		{after: "break " + cell + " < -1e9; rev continue", passes: 2},
		{after: "save OUT.synaptick --force; open OUT.synaptick"},
	}
}

func settings(sets ...string) (variations []variation) {
	for _, set := range sets {
		variations = append(variations, variation{set: set})
	}
	return variations
}

func forms(names ...string) (variations []variation) {
	for _, name := range names {
		variations = append(variations, variation{form: name})
	}
	return variations
}

func justLoad(int) int { return 2 }

func perTick(each func(size int) int) func(size, ticks int) float64 {
	return func(size, ticks int) float64 { return float64(each(size)) * float64(ticks) }
}

func perSize(each int) func(size, ticks int) float64 {
	return func(size, _ int) float64 { return float64(each * size) }
}
