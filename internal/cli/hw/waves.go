package hw

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"slices"

	"github.com/synaptick/synaptick/internal/format/vcd"
	"github.com/synaptick/synaptick/models/samact/rtl"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// Waves returns a VCD with the model's values, the hardware's and a mismatch flag on the dump's own time axis,
// and then its GTKWave save file. Each value appears when it was sampled.
func (c *Comparison) Waves(ctx context.Context, path string) []rtl.File {
	r := c.reading
	s := &c.reference.settings
	var keys []trace.Key
	for _, column := range r.trace.Columns {
		keys = append(keys, column.Key)
	}
	cells := trace.Cells(s, keys)
	vars := []vcd.Var{{Path: "compare.mismatch", Width: 1}}
	shown := []vcd.Var{vars[0]}
	for _, scope := range []string{"model.", "rtl."} {
		for _, cell := range cells {
			vars = append(vars, cell.Var(s, scope))
			if c.outcome.diverged && cell == c.outcome.cell {
				shown = append(shown, vars[len(vars)-1])
			}
		}
	}
	var marker uint64
	write := func(w io.Writer) error {
		dump := vcd.NewWriter(w, r.trace.Timescale, vars)
		var time uint64
		_, err := r.play(ctx, r.trace.End(), func(t *replica, _ bool) bool {
			isFirstWrongStep := c.outcome.diverged && t.Position().Tick-1 == c.outcome.tick
			mismatch := int64(0)
			for _, s := range t.samples(cells) {
				time = max(time, s.time)
				dump.At(time)
				dump.Set(1+s.cell, s.model, true)
				if s.rtl != trace.Unseen {
					dump.Set(1+len(cells)+s.cell, s.rtl, s.rtl != trace.Unknown)
				}
				if s.rtl != trace.Unseen && s.rtl != s.model && mismatch == 0 {
					mismatch = 1
					dump.Set(0, mismatch, true)
				}
				if isFirstWrongStep && cells[s.cell] == c.outcome.cell {
					marker = time
				}
			}
			dump.Set(0, mismatch, true)
			return true
		})
		dump.At(time + 1)
		if err != nil {
			return err
		}
		return dump.Close()
	}
	save := func(w io.Writer) error {
		return vcd.WriteGTKW(w, filepath.Base(path), r.trace.Timescale, marker, shown)
	}
	return []rtl.File{{Name: path, Write: write}, {Name: rtl.ViewerFile(path), Write: save}}
}

// sample is the model's and the hardware's value of a cell, with the time at which the dump had it.
type sample struct {
	cell       int
	time       uint64
	model, rtl int64
}

// samples returns the values of the tick that has just ended, in order of time. One that the step did not write comes at its end.
func (t *replica) samples(cells []trace.Cell) []sample {
	const untimedStep = 10
	tick := t.Position().Tick - 1
	rows := map[trace.Key]*trace.Cursor{}
	began := map[trace.Key]uint64{}
	for _, column := range t.columns() {
		if column.Values != nil {
			began[column.Key] = column.Time
		}
		if column.Find(tick) && !t.rests(column.Key, tick) {
			rows[column.Key] = column
		}
	}
	all := make([]sample, len(cells))
	for n, cell := range cells {
		s := sample{cell: n, model: t.Network().Read(cell.Layer, cell.Register, cell.Element), rtl: trace.Unseen}
		row := rows[cell.Key]
		if row != nil {
			s.rtl = row.Values[cell.Element]
			s.time = row.TimeOf(cell.Element)
		}
		if !t.trace.Timed {
			s.time = uint64(untimedStep * (tick - t.trace.First))
		} else if row != nil && s.time <= began[cell.Key] {
			s.time = row.Time
		}
		all[n] = s
	}
	slices.SortStableFunc(all, func(a, b sample) int { return cmp.Compare(a.time, b.time) })
	return all
}
