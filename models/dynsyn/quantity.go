package dynsyn

import (
	"math"
	"strings"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/internal/figures"
	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
)

// quantity is one line of a fit's report. A number that is not known is NaN.
type quantity struct {
	fitting.Reading
	fitting.Margin
	certainty fitting.Certainty
	wanted    float64 // the teacher's value
}

// quantities returns the shown synapse's constants. They have standard errors only at a minimum, and no value
// if the data does not determine it.
func (m *model) quantities() []quantity {
	d, nan := m.data, math.NaN()
	e, _ := m.judgement()
	var all []quantity
	for i, r := range d.form.Readings(m.shown().P) {
		q := quantity{Reading: r, Margin: fitting.Margin{Err: nan, Reach: nan}, certainty: r.Certainty(e.Certainties), wanted: nan}
		switch {
		case q.certainty == fitting.Unknown:
			q.Value = nan
		case q.certainty != fitting.Fixed && e.Errors != nil:
			q.Margin = e.Margins[i]
		}
		if d.truth != nil {
			q.wanted = d.form.Readings(d.truth)[i].Value
		}
		all = append(all, q)
	}
	return all
}

// interval returns the ends of the 95% interval.
func (q quantity) interval() [2]float64 {
	if q.Positive {
		factor := portable.Exp(q.Reach / q.Value)
		return [2]float64{q.Value / factor, q.Value * factor}
	}
	return [2]float64{q.Value - q.Reach, q.Value + q.Reach}
}

func (q quantity) valueText() string { return q.Format(q.Value, q.digits()) }

// digits returns as many as the standard error gives meaning to.
func (q quantity) digits() int {
	digits := 2 + math.Floor(math.Log10(math.Abs(q.Value))) - math.Floor(math.Log10(q.Err))
	if math.IsNaN(digits) {
		digits = figures.UsualDigits
	}
	return int(min(max(digits, 3), 7))
}

func (q quantity) errorText() string { return q.Format(q.Err, 2) }

func (q quantity) wantedText() string { return q.Format(q.wanted, figures.UsualDigits) }

func (q quantity) String() string {
	if math.IsNaN(q.Value) {
		return "not determined by the data"
	}
	s := q.valueText()
	if !math.IsNaN(q.Err) {
		s += " ± " + q.errorText()
	}
	var remarks []string
	switch ends := q.interval(); {
	case q.certainty == fitting.Fixed:
		remarks = append(remarks, "held")
	case q.certainty == fitting.Loose:
		remarks = append(remarks, "only loosely determined")
	case !math.IsNaN(ends[0]) && math.IsNaN(q.wanted):
		remarks = append(remarks, "95%: "+q.Format(ends[0], q.digits())+" to "+q.Format(ends[1], q.digits()))
	}
	if !math.IsNaN(q.wanted) {
		remarks = append(remarks, "teacher "+q.wantedText())
	}
	if remarks == nil {
		return s
	}
	return s + " (" + strings.Join(remarks, "; ") + ")"
}
