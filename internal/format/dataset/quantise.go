package dataset

import (
	"fmt"
	"math"

	"github.com/synaptick/synaptick/internal/format/table"
)

// nameFeatures lists the features in the order in which quantise writes them.
func (d *Dataset) nameFeatures() {
	d.Features = nil
	for _, in := range d.schema.inputs {
		name := d.schema.names[in.Column]
		if in.Categories == nil {
			d.Features = append(d.Features, name)
		}
		for _, category := range in.Categories {
			d.Features = append(d.Features, name+"="+category)
		}
		if in.Flagged {
			d.Features = append(d.Features, name+" missing")
		}
	}
}

// findings are what quantise met.
type findings struct {
	gaps             []int // for each input
	clamped, strange int   // rows with a value out of range, and with a new category
}

func (d *Dataset) describe(found findings) (notes []string) {
	var numbers, words []string
	for i, gaps := range found.gaps {
		in := d.schema.inputs[i]
		entry := fmt.Sprintf("%.40s %d", d.schema.names[in.Column], gaps)
		if in.Flagged {
			entry += " (flagged)"
		}
		switch {
		case gaps == 0:
		case in.Categories == nil:
			numbers = append(numbers, entry)
		default:
			words = append(words, entry)
		}
	}
	if numbers != nil {
		notes = append(notes, "gaps filled with the training rows' median: "+list(numbers))
	}
	if words != nil {
		notes = append(notes, "gaps in text, which set none of its values: "+list(words))
	}
	if found.clamped > 0 && d.Task == Anomaly {
		notes = append(notes, "a feature lies outside its range, which adds to the score, in "+count(found.clamped, "row"))
	} else if found.clamped > 0 {
		notes = append(notes, "a feature lies outside its range, and is clamped, in "+count(found.clamped, "row"))
	}
	if found.strange > 0 {
		notes = append(notes, "a text feature has a new value, which sets none of its inputs, in "+count(found.strange, "row"))
	}
	return notes
}

// quantise gives the source the features of every row that is not set aside.
func (d *Dataset) quantise(src *source, rows int, read cells) (findings, error) {
	inputs := d.schema.inputs
	found := findings{gaps: make([]int, len(inputs))}
	src.features = len(d.Features)
	if int64(rows)*int64(src.features) > table.MaxCells {
		return found, fmt.Errorf("%s: %d rows of %d features are more than the limit of %d values; keep fewer rows, or use --ignore COLUMN",
			src.name, rows, src.features, table.MaxCells)
	}
	curves := make([]*curve, len(inputs))
	for i, in := range inputs {
		if in.Quantiles != nil {
			curves[i] = newCurve(in.Quantiles)
		}
	}
	src.values = make([]int32, rows*src.features)
	if d.Task == Anomaly {
		src.beyond = make([]float64, rows)
	}
	values := make([]float64, len(inputs))
	for row := range rows {
		if src.lacksLabel(int32(row)) {
			continue
		}
		for i := range values { // a loop of its own, so that its mispredicted branches do not stall the scaling
			var err error
			if values[i], err = read(row, i); err != nil {
				src.faults.add(inputs[i].Column, err)
			}
		}
		features := src.values[row*src.features:]
		var outside, unknown bool
		for i, value := range values {
			in := &inputs[i]
			width := max(len(in.Categories), 1)
			gap := math.IsNaN(value)
			if gap {
				found.gaps[i]++
				value = in.filling()
			}
			switch {
			case in.Categories != nil && gap:
			case in.Categories != nil && value == newCategory:
				unknown = true
			case in.Categories != nil:
				features[int(value)] = One
			case value < in.Scale.Min || value > in.Scale.Max:
				outside = true
				features[0] = in.Scale.Quantise(value)
			case in.Quantiles != nil:
				features[0] = curves[i].quantise(value)
			default:
				features[0] = in.Scale.Quantise(value)
			}
			if src.beyond != nil && !(gap && in.Categories != nil) {
				src.beyond[row] += in.strangeness(value)
			}
			if in.Flagged {
				width++
				if gap {
					features[width-1] = One
				}
			}
			features = features[width:]
		}
		if outside {
			found.clamped++
		}
		if unknown {
			found.strange++
		}
	}
	return found, src.faults.join()
}
