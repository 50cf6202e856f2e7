package export

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/synaptick/synaptick/internal/format/arrays"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// MaxRecorded is the most values that an export of past ticks may hold.
const MaxRecorded = 1 << 26

// Writer writes one file's content.
type Writer func(io.Writer) error

// Signal returns what writes a signal in the format that the path's extension names.
// A Series is written as its curve. With ticks above 0, the last ticks become a further, last axis.
func Signal(run *session.Session, ref sim.Ref, path string, ticks int64) (Writer, error) {
	s, err := run.Signal(ref)
	if err != nil {
		return nil, err
	}
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	picture := format == "png" || format == "svg"
	switch {
	case !picture && format != "csv" && format != "npy":
		return nil, fmt.Errorf("cannot tell a format from %q: end the name in .csv, .npy, .png or .svg", path)
	case s.At == nil && (format != "csv" || ticks > 0):
		return nil, fmt.Errorf("%v holds words: export it as .csv, without --ticks", ref)
	case ticks > 0:
		s, err = recorded(run, ref, s, ticks)
	case s.Kind == sim.Series && picture:
		return curvePlot(run, s, format)
	case s.Kind == sim.Series:
		s, err = curveTable(run, s)
	}
	switch {
	case err != nil:
		return nil, err
	case format == "csv":
		return func(w io.Writer) error { return writeCSV(w, s) }, nil
	case format == "npy":
		return arrays.Array{Shape: s.Shape(), Values: values(s)}.WriteNumPy, nil
	case len(s.Axes) == 1 && (s.Axes[0].Fold == 0 || format == "svg"):
		return vectorPlot(s, format)
	case format == "png" && s.Len() > 1:
		return func(w io.Writer) error { return writePNG(w, s) }, nil
	}
	return nil, fmt.Errorf("%v is %s, which makes no .%s picture: export it as .csv or .npy, or a grid as .png", ref, s.Dimensions(), format)
}

func values(s sim.Signal) []float64 {
	all := make([]float64, s.Len())
	for i := range all {
		all[i] = s.At(i)
	}
	return all
}

// curveTable returns every point of a Series, as the columns tick, time and value.
func curveTable(run *session.Session, series sim.Signal) (sim.Signal, error) {
	points, err := run.WholeTrail(series.Name)
	names := []string{"tick", run.Description().Axis, series.Name}
	return sim.Signal{
		Kind: sim.Table,
		Axes: []sim.Axis{{Name: "point", Len: len(points)}, sim.LabelledAxis("column", names...)},
		At: func(i int) float64 {
			p := points[i/3]
			return [3]float64{float64(p.Tick), p.X, p.Y}[i%3]
		},
	}, err
}

// recorded returns a signal's values at the end of each of the last ticks, from a replay.
func recorded(run *session.Session, ref sim.Ref, s sim.Signal, ticks int64) (sim.Signal, error) {
	now := run.Now().At.Tick
	ticks = min(ticks, now)
	if ticks == 0 {
		return s, fmt.Errorf("no tick has been completed yet: step first")
	}
	if float64(ticks)*float64(s.Len()) > MaxRecorded {
		return s, fmt.Errorf("%d ticks of %v are past the limit of %d values: take fewer ticks, or a slice of it", ticks, ref, MaxRecorded)
	}
	first, count := now-ticks, s.Len()
	past := make([]float64, count*int(ticks))
	err := run.Replay(first, func(m sim.Model, signals []sim.Signal) error {
		then, err := sim.FindSignal(signals, ref)
		if err != nil || then.Len() != count {
			return fmt.Errorf("an edit changed the shape of %v within those ticks: take fewer", ref)
		}
		for i := range count {
			past[i*int(ticks)+int(m.Position().Tick-1-first)] = then.At(i)
		}
		return nil
	})
	record := sim.Signal{Name: ref.String(), Unit: s.Unit, Low: s.Low, High: s.High, At: func(i int) float64 { return past[i] }}
	for _, axis := range s.Axes {
		record.Axes = append(record.Axes, sim.Axis{Name: axis.Name, Len: axis.Len})
	}
	record.Axes = append(record.Axes, sim.Axis{Name: "tick", Len: int(ticks), From: float64(first + 1), To: float64(now)})
	return record, err
}
