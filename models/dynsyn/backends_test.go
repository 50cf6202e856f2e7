package dynsyn

import (
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/simd/simdtest"
	"github.com/synaptick/synaptick/internal/splitmix"
)

// noiseTable has rows of random numbers, which are the same on every processor, after each row's label.
func noiseTable(header string, rows int, label func(row int) string) string {
	var random splitmix.Source
	table := header + "\n"
	for row := range rows {
		table += label(row)
		for range strings.Count(header, ",") + 1 - strings.Count(label(row), ",") {
			table += fmt.Sprintf("%.3f,", random.Uniform(1, 2))
		}
		table = strings.TrimSuffix(table, ",") + "\n"
	}
	return table
}

// The points that these runs reach are written down, so that other processors are held to them too.
func TestBackendsTakeRunsToTheSamePoints(t *testing.T) {
	plain := func(int) string { return "" }
	pulses := noiseTable("train,time_ms,amplitude", 141, func(row int) string { return fmt.Sprintf("t%d,%d,", row/47, row*row) })
	pairs := noiseTable("interval_ms,ppr", 9, func(row int) string { return fmt.Sprint(10+row*row, ",") })
	for name, run := range map[string]struct {
		table, settings string
		points          uint32
	}{
		"a race":       {"", "race=true samples=101 noise=0.1", 0x589584d2},
		"weights":      {noiseTable("x,y,sd", 150, plain), "optimizer=momentum", 0xaf991662},
		"pulses":       {pulses, "task=pulses race=true", 0xe4a92757},
		"pairs":        {pairs, "task=pulses", 0xa9fea91c},
		"tm":           {"", "form=tm race=true samples=150 noise=0.1", 0x9cbbdf17},
		"tm with f":    {pulses, "form=tm increment=f rate.U=0 start.U=0.3 rate.tau_rec=0 start.tau_rec=0.1", 0x270ea2df},
		"quadratic":    {"", "task=quadratic optimizer=irprop samples=51", 0xd1340745},
		"back-tsoi":    {"", "task=back-tsoi race=true hidden=5 samples=20", 0xb1c20c71},
		"own networks": {noiseTable("x1,x2,y1,y2", 60, plain), "task=network hidden=3,2", 0x6c94bc9a},
	} {
		t.Run(name, func(t *testing.T) {
			simdtest.Each(t, func(t *testing.T) {
				m := build(t, setupOf(1, run.table, strings.Fields(run.settings)...))
				steps(m, 4)
				sum := crc32.NewIEEE()
				for _, r := range m.runners {
					fmt.Fprint(sum, r.P, r.Loss, r.Grad, r.Hess)
				}
				if sum.Sum32() != run.points {
					t.Errorf("%s: the CRC is %#08x", name, sum.Sum32())
				}
			})
		})
	}
}
