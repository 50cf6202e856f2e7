package dataset

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Report returns lines, safe to print, that say how the data was read: the
// label, the features, what was left out and why, the classes, the split and the baseline.
func (d *Dataset) Report() []string {
	lines := d.describeColumns()
	if d.schema.leftOut != nil {
		lines = append(lines, "left out: "+strings.Join(d.schema.leftOut, ", "))
	}
	if d.Classes != nil {
		lines = append(lines, d.describeClasses()...)
	}
	lines = append(lines, fmt.Sprintf("split: %d training and %s (%s)", d.Train.Len(), count(d.Test.Len(), "test row"), d.split))
	if b, ok := d.Baseline(); ok && d.Task == Classify {
		lines = append(lines, fmt.Sprintf("baseline: %.1f%% accuracy by always answering %.40s", 100*b.Accuracy, d.Classes[b.Class]))
	} else if ok {
		for k, target := range d.Targets {
			lines = append(lines, fmt.Sprintf("baseline: RMSE %.4g by always answering the mean of %.40s", b.RMSE[k], target.Name))
		}
	}
	if d.Train.Labelled() && !d.Test.Labelled() {
		lines = append(lines, d.Test.File()+" has no labels, so its rows are predicted but not scored")
	}
	lines = append(lines, d.about...)
	if d.Test.from != d.Train.from {
		return slices.Concat(lines, d.Train.Notes(), d.Test.Notes(), d.Test.Repeats(d.Train))
	}
	return append(lines, d.Train.Notes()...)
}

// ReportTest returns the lines on test rows that were given after the others.
func (d *Dataset) ReportTest() []string {
	size := fmt.Sprintf("%s: %s", d.Test.File(), count(d.Test.Len(), "test row"))
	return slices.Concat([]string{size}, d.Test.Notes(), d.Test.Repeats(d.Train))
}

const noLabel = "none, so every training row counts as normal"

func (d *Dataset) describeColumns() []string {
	if d.cut != nil {
		lines := []string{fmt.Sprintf("features: %d (%s)", len(d.Features), d.cut.describe())}
		if d.cut.Medium == Series {
			lines = append(d.describeSeries(), lines...)
		}
		return lines
	}
	if d.Width > 0 {
		return []string{fmt.Sprintf("features: %d (images of %dx%d pixels)", len(d.Features), d.Width, d.Height)}
	}
	var labels []string
	for k, col := range d.schema.labels {
		labels = append(labels, d.schema.names[col])
		if d.Task == Regress {
			labels[k] += fmt.Sprintf(" (%g to %g)", d.Targets[k].Min, d.Targets[k].Max)
		}
	}
	if labels == nil {
		labels = []string{noLabel}
	}
	lines := []string{"label: " + list(labels), fmt.Sprintf("features: %d (%s)", len(d.Features), list(d.Features))}
	var categorical []string
	for _, in := range d.schema.inputs {
		if in.Categories != nil {
			categorical = append(categorical, d.schema.names[in.Column])
		}
	}
	if categorical != nil {
		lines = append(lines, "text, with one feature per value: "+list(categorical))
	}
	return lines
}

func (d *Dataset) describeClasses() []string {
	trained := d.Train.classCounts()
	tested := make([]int, len(d.Classes))
	if d.Test.Labelled() {
		tested = d.Test.classCounts()
	}
	var counts, normal, untrained, twins []string
	spellings := map[string]string{}
	for class, name := range d.Classes {
		counts = append(counts, fmt.Sprintf("%.40s %d+%d", name, trained[class], tested[class]))
		if d.IsNormal(class) {
			normal = append(normal, name)
		}
		if other, ok := spellings[strings.ToLower(name)]; ok {
			twins = append(twins, other+" and "+name)
		}
		spellings[strings.ToLower(name)] = name
	}
	for class, rows := range tested {
		if d.Task == Classify && rows > 0 && (class >= len(trained) || trained[class] == 0) {
			untrained = append(untrained, fmt.Sprintf("%.40s (%s)", d.Test.from.labels[class], count(rows, "row")))
		}
	}
	lines := []string{fmt.Sprintf("classes: %d, with training+test rows: %s", len(counts), list(counts))}
	if normal != nil {
		lines = append(lines, "normal: "+list(normal)+"; other classes are only scored")
	}
	if untrained != nil {
		lines = append(lines, "tested but never trained on: "+list(untrained))
	}
	if twins != nil {
		lines = append(lines, "separate classes that differ only in letter case: "+list(twins))
	}
	return lines
}

// list joins names, and shortens a long list to its ends.
func list(names []string) string {
	const most = 12
	if n := len(names); n > most {
		names = []string{names[0], names[1], names[2], fmt.Sprintf("%d more", n-4), names[n-1]}
	}
	short := make([]string, len(names))
	for i, name := range names {
		short[i] = fmt.Sprintf("%.72s", name)
	}
	return strings.Join(short, ", ")
}

// count writes a number of things.
func count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return strconv.Itoa(n) + " " + thing
}
