package hw

import (
	"context"
	"io"
	"path/filepath"

	"github.com/synaptick/synaptick/internal/format/vcd"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// Waves returns a VCD with the model's values, the hardware's and a mismatch flag on the dump's own time axis,
// and then its GTKWave save file. A step's values appear when the last of them was sampled.
func (c *Comparison) Waves(ctx context.Context, path string) []rtl.File {
	r, s := c.reading, &c.reference.settings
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
		rows := make([][]int64, len(s.Layers)*len(core.Registers()))
		slot := func(k trace.Key) *[]int64 { return &rows[int(k.Register)*len(s.Layers)+k.Layer] }
		var time uint64
		_, err := r.play(ctx, r.trace.End(), func(t *replica, _ bool) bool {
			tick, mismatch := t.Position().Tick-1, int64(0)
			for _, column := range t.columns() {
				*slot(column.Key) = nil
				if column.Find(tick) {
					*slot(column.Key) = column.Values
					time = max(time, column.Time)
				}
			}
			if !r.trace.Timed {
				time = uint64(10 * (tick - r.trace.First))
			}
			dump.At(time)
			if c.outcome.diverged && tick == c.outcome.tick {
				marker = time
			}
			for i, cell := range cells {
				model := t.Network().Read(cell.Layer, cell.Register, cell.Element)
				dump.Set(1+i, model, true)
				if row := *slot(cell.Key); row != nil && row[cell.Element] != trace.Unseen {
					dump.Set(1+len(cells)+i, row[cell.Element], row[cell.Element] != trace.Unknown)
					if row[cell.Element] != model {
						mismatch = 1
					}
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
	return []rtl.File{{Name: path, Write: write}, {Name: rtl.ViewerFile(path), Write: func(w io.Writer) error {
		return vcd.WriteGTKW(w, filepath.Base(path), r.trace.Timescale, marker, shown)
	}}}
}
