package snnfwt

import (
	"github.com/synaptick/synaptick/sim"
)

// goodGain is how many decibels above the baseline count as working: about 3% of its squared error.
const goodGain = 15

// headline scores the classifier if there is one, and else the image that is rebuilt from the spikes.
func (m *Model) headline() sim.Score {
	if t := m.textures; t != nil && t.labelled > 0 {
		tiles := float64(t.labelled)
		score := sim.Accuracy("test", m.right()/tiles, 1/float64(len(t.classes)), "chance")
		if score.Known() {
			score.Note = "exact " + score.Write(float64(t.exact.right)/tiles)
		}
		score.Curve = "test_accuracy"
		return score
	}
	score := sim.Score{Name: "PSNR", Value: psnr(m.loss()), Format: "%.1f dB", Best: sim.Highest, Result: rebuiltName(0)}
	if variance := m.scene.variance; variance > 0 {
		score.Baseline, score.Rival = psnr(variance), "a plain grey"
		score.Goal = score.Baseline + goodGain
	}
	return score
}
