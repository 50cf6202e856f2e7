// Package snnfwt describes the kernels of models/snnfwt. Each gives the bits of its plain form.
package snnfwt

import v "github.com/synaptick/synaptick/tools/vector"

var Kernels = []v.Kernel{
	{Name: "stepReceptors", Describe: stepReceptors, AVX512: true},
	{Name: "stepNeurons", Describe: stepNeurons, AVX512: true},
	{Name: "startVoltages", Describe: startVoltages},
	{Name: "addWeighted", Describe: addWeighted},
	{Name: "widen", Describe: widen},
	{Name: "addPair", Describe: addPair},
	{Name: "decodeCounts", Describe: decodeCounts},
}

// These are the model's own constants.
const (
	chunkLanes = 16
	traceFloor = 1e-20
	noTraces   = 0
	everyTrace = 1
)
