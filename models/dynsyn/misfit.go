package dynsyn

import (
	"fmt"
	"math"
	"slices"

	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

// misfit is what speaks against a form, however well its constants are determined.
type misfit struct {
	beaten   bool    // the Tsodyks-Markram form fits clearly better, with
	rivalR2  float64 // this R²
	settling bool    // τ would be taken for the recovery time of a depressing synapse, which it is not
	pattern  bool    // neighbouring pulses are off in the same direction
}

// findMisfit examines the best fit p of pulse trains.
func findMisfit(f form, p []float64, held holds, noise grouping) misfit {
	r := f.fitted()
	y := outputs(f, p)
	found := misfit{pattern: showsPattern(f, p)}
	if _, paper := f.(*synapse); !paper || r.scored <= atIncrement {
		return found
	}
	rivalHolds := noHolds(mostConstants)
	if r.paired {
		rivalHolds[atFirst] = held[paper.Gamma]
	}
	// The forms meet on equal terms, or a constant that is held at a wrong value would count against this one.
	own := noHolds(len(held))
	own[paper.Gamma] = rivalHolds[atFirst]
	if own.freeCount() > held.freeCount() {
		y = outputs(f, polish(f, f.search(own).p, own).p)
	}
	rival, best := bestTM(r, autoIncrement, rivalHolds, noise)
	parameters := rivalHolds[:len(best.p)].freeCount()
	found.beaten = noise.clearlyBetter(r, outputs(rival, best.p), y, max(parameters-own.freeCount(), 1), parameters)
	found.rivalR2 = 1 - best.sse/r.spread
	// At one rate, depletion settles geometrically too, but sooner than the resources recover.
	oneRate := slices.Max(r.gaps) < 1.1*r.dt
	found.settling = p[paper.Alpha] < 0 && held.free(paper.B) && !r.paired && (oneRate || found.beaten)
	return found
}

// showsPattern tests the correlation between the errors of successive mean responses.
func showsPattern(f form, p []float64) bool {
	const critical, negligible = 2.6, 1e-4 // standard deviations, and a share of Σd²
	whole := f.fitted()
	r := whole.pooled(len(whole.x))
	y := outputs(f.on(r), p)
	// The weights of the means have a mean of 1, so this is the variance that the scatter between sweeps leaves in them.
	var chance float64
	if repeats := whole.scored - r.scored; repeats > 0 {
		pooling := float64(whole.scored) / float64(r.scored)
		chance = (whole.dd/pooling - r.dd) / float64(repeats)
	}
	var product, squares, pairs float64
	previous := math.NaN()
	for _, t := range r.trains {
		gain := 1.0
		if !r.paired { // pairs are compared in the table's order
			previous = math.NaN()
		}
		if len(r.trains) < len(whole.trains) && !r.paired { // a mean keeps some of its sweeps' chance gain
			gain = bestGain(r, t, y)
		}
		for n := t.start; n < t.end; n++ {
			if !r.scores(n) {
				continue
			}
			e := math.Sqrt(r.weightAt(n)) * (gain*y[n] - r.d[n])
			squares += e * e
			if !math.IsNaN(previous) {
				product += e * previous
				pairs++
			}
			previous = e
		}
	}
	variance := squares / float64(r.scored)
	return squares > negligible*r.dd && variance > chance && product/variance > critical*math.Sqrt(pairs)
}

// bestGain returns the factor that brings an output nearest to one train's responses.
func bestGain(r *record, t train, y []float64) float64 {
	var yy, yd float64
	for n := t.start; n < t.end; n++ {
		if r.scores(n) {
			yy += r.weightAt(n) * y[n] * y[n]
			yd += r.weightAt(n) * y[n] * r.d[n]
		}
	}
	return yd / yy
}

func (f misfit) warning() string {
	const better = "the Tsodyks-Markram form fits clearly better, with R² %.3f"
	switch {
	case f.settling && f.beaten:
		return fmt.Sprintf(better+", and τ would not be the recovery time: use --set form=tm", f.rivalR2)
	case f.settling:
		return "at one rate, τ says only how soon the depression settles, and is not the recovery time: --set form=tm fits that"
	case f.beaten:
		return fmt.Sprintf(better+": use --set form=tm", f.rivalR2)
	case f.pattern:
		return "the residuals show a pattern, so this form misses something and the error bars may be too narrow: look at e"
	}
	return ""
}
