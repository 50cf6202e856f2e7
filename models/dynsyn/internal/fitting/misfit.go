package fitting

import (
	"fmt"
	"math"
	"slices"

	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

// misfit is what speaks against a form, however well its constants are determined.
type misfit struct {
	Beaten   bool    // the Tsodyks-Markram form fits clearly better, with
	rivalR2  float64 // this R²
	Settling bool    // τ would be taken for the recovery time of a depressing synapse, which it is not
	Pattern  bool    // neighbouring pulses are off in the same direction
}

// FindMisfit examines the best fit p of pulse trains.
func FindMisfit(f Form, p []float64, held Holds, noise Grouping) misfit {
	r := f.fitted()
	y := Outputs(f, p)
	found := misfit{Pattern: showsPattern(f, p)}
	if _, isPaper := f.(*Synapse); !isPaper || r.Scored <= AtIncrement {
		return found
	}
	rivalHolds := NoHolds(MostConstants)
	if r.Paired {
		rivalHolds[AtFirst] = held[paper.Gamma]
	}
	// The forms meet on equal terms, or a constant that is held at a wrong value would count against this one.
	own := NoHolds(len(held))
	own[paper.Gamma] = rivalHolds[AtFirst]
	if own.FreeCount() > held.FreeCount() {
		y = Outputs(f, Polish(f, f.Search(own).P, own).P)
	}
	rival, best := BestTM(r, AutoIncrement, rivalHolds, noise)
	parameters := rivalHolds[:len(best.P)].FreeCount()
	found.Beaten = noise.clearlyBetter(r, Outputs(rival, best.P), y, max(parameters-own.FreeCount(), 1), parameters)
	found.rivalR2 = 1 - best.SSE/r.Spread
	// At one rate, depletion settles geometrically too, but sooner than the resources recover.
	oneRate := slices.Max(r.Gaps) < 1.1*r.DT
	found.Settling = p[paper.Alpha] < 0 && held.free(paper.B) && !r.Paired && (oneRate || found.Beaten)
	return found
}

// showsPattern tests the correlation between the errors of successive mean responses.
func showsPattern(f Form, p []float64) bool {
	const critical, negligible = 2.6, 1e-4 // standard deviations, and a share of Σd²
	whole := f.fitted()
	r := whole.Pooled(len(whole.X))
	y := Outputs(f.On(r), p)
	// The weights of the means have a mean of 1, so this is the variance that the scatter between sweeps leaves in them.
	var chance float64
	if repeats := whole.Scored - r.Scored; repeats > 0 {
		pooling := float64(whole.Scored) / float64(r.Scored)
		chance = (whole.DD/pooling - r.DD) / float64(repeats)
	}
	var product, squares, pairs float64
	previous := math.NaN()
	for _, t := range r.Trains {
		gain := 1.0
		if !r.Paired { // pairs are compared in the table's order
			previous = math.NaN()
		}
		if len(r.Trains) < len(whole.Trains) && !r.Paired { // a mean keeps some of its sweeps' chance gain
			gain = bestGain(r, t, y)
		}
		for n := t.Start; n < t.End; n++ {
			if !r.Scores(n) {
				continue
			}
			e := math.Sqrt(r.WeightAt(n)) * (gain*y[n] - r.D[n])
			squares += e * e
			if !math.IsNaN(previous) {
				product += e * previous
				pairs++
			}
			previous = e
		}
	}
	variance := squares / float64(r.Scored)
	return squares > negligible*r.DD && variance > chance && product/variance > critical*math.Sqrt(pairs)
}

// bestGain returns the factor that brings an output nearest to one train's responses.
func bestGain(r *recording.Record, t recording.Train, y []float64) float64 {
	var yy, yd float64
	for n := t.Start; n < t.End; n++ {
		if r.Scores(n) {
			yy += r.WeightAt(n) * y[n] * y[n]
			yd += r.WeightAt(n) * y[n] * r.D[n]
		}
	}
	return yd / yy
}

func (f misfit) Warning() string {
	const better = "the Tsodyks-Markram form fits clearly better, with R² %.3f"
	switch {
	case f.Settling && f.Beaten:
		return fmt.Sprintf(better+", and τ would not be the recovery time: use --set form=tm", f.rivalR2)
	case f.Settling:
		return "at one rate, τ says only how soon the depression settles, and is not the recovery time: --set form=tm fits that"
	case f.Beaten:
		return fmt.Sprintf(better+": use --set form=tm", f.rivalR2)
	case f.Pattern:
		return "the residuals show a pattern, so this form misses something and the error bars may be too narrow: look at e"
	}
	return ""
}
