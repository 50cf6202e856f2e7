// Package snnfwt describes the kernels of models/snnfwt. Each gives the bits of its plain form.
package snnfwt

import v "github.com/synaptick/synaptick/tools/vector"

var Kernels = []v.Kernel{
	{Name: "stepReceptors", Describe: stepReceptors, AVX512: true},
	{Name: "stepNeurons", Describe: stepNeurons, AVX512: true},
	{Name: "startVoltages", Describe: startVoltages},
	{Name: "addWeighted", Describe: addWeighted, AVX512: true},
	{Name: "widen32", Describe: widen(v.F32), AVX512: true},
	{Name: "widen64", Describe: widen(v.F64), AVX512: true},
	{Name: "merge", Describe: merge, AVX512: true},
	{Name: "addSquaredDistances", Describe: addSquaredDistances, AVX512: true},
	{Name: "decodeCounts", Describe: decodeCounts, AVX512: true},
}

// These are the model's own constants.
const (
	chunkLanes   = 16
	largestGroup = 8
	readoutLanes = 8
	maxTaps      = 4
	traceFloor   = 1e-20
	noTraces     = 0
	everyTrace   = 1
)
