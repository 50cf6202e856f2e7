//go:build !purego

package core

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../../.ci/tools ./samact -out ../../models/samact/core/kernels_amd64.s

func init() {
	if cpu.X86.HasAVX2 && cpu.X86.HasBMI1 {
		kernels = kernelSet{integrateLayerAVX2, sumDemandsAVX2, updateWeightsAVX2, sumGroupsAVX2, spreadGroupsAVX2, measureWeightsAVX2, prefetchAVX2}
	}
}

//go:noescape
func integrateLayerAVX2(c *cells, b *bank, history bool) (beyond bool)

//go:noescape
func sumDemandsAVX2(b *bank, stride int, blocks []block, below *cells, t Spikes)

//go:noescape
func updateWeightsAVX2(b *bank, stride int, blocks []block)

//go:noescape
func sumGroupsAVX2(folded, w []int32, stride int, trains Trains)

//go:noescape
func spreadGroupsAVX2(w, folded []int32, stride int, trains Trains)

//go:noescape
func measureWeightsAVX2(w []int32, stride int) (peak, mass uint32)

//go:noescape
func prefetchAVX2(trains Trains)
