//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func fastest() loops {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return plain
	}
	return loops{changesAVX2, sendAVX2, integrateAVX2, membraneAVX2, nxx1AVX2, rateAVX2, averageAVX2, chlAVX2, xcalAVX2}
}

func changesAVX2(c *Gate, y, sent, delta []float32, who []int32) int
func sendAVX2(raw, inflow, weights, delta []float32, who []int32, scale float32)
func integrateAVX2(ge, raw, drive []float32, rate float32)
func membraneAVX2(c *Membrane, vm, current, ge, gi, ga, noise []float32) float32
func nxx1AVX2(c *NXX1, y, vm, live []float32) float32
func rateAVX2(c *Rate, y, vm, ge, gi, live, scratch []float32)
func averageAVX2(ss, s, m, y []float32)
func chlAVX2(c *CHL, w, effective, minus, plus []float32)
func xcalAVX2(c *XCAL, w, effective, moment, mix, m, long, share, scratch []float32) float32
