package dataset

import "math"

// Baseline is the test score of a model that ignores the features.
type Baseline struct {
	Class    int       // Classify: the commonest training class
	Accuracy float64   // Classify: of always answering Class, from 0 to 1
	RMSE     []float64 // Regress: of always answering the training mean, per target, in the user's units
}

// Baseline scores the majority class or the mean on the test rows. It reports
// false for Anomaly, and if the test rows have no labels.
func (d *Dataset) Baseline() (Baseline, bool) {
	var b Baseline
	if d.Task == Anomaly || !d.Test.Labelled() {
		return b, false
	}
	if d.Task == Classify {
		b.Class = d.Train.commonest()
		b.Accuracy = float64(d.Test.classCounts()[b.Class]) / float64(d.Test.Len())
	}
	for k := range d.Targets {
		var mean, squares float64
		for row := range d.Train.Len() {
			mean += d.Train.Target(row, k)
		}
		mean /= float64(d.Train.Len())
		for row := range d.Test.Len() {
			miss := d.Test.Target(row, k) - mean
			squares += float64(miss * miss)
		}
		b.RMSE = append(b.RMSE, math.Sqrt(squares/float64(d.Test.Len())))
	}
	return b, true
}
