package dataset

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/synaptick/synaptick/internal/format/table"
)

// BenchmarkFromTable goes from a file's bytes to quantised rows. The small
// table has the shape of the digits preset's.
func BenchmarkFromTable(b *testing.B) {
	pixel := func(r *rand.Rand) string { return strconv.Itoa(max(0, r.IntN(32)-15)) }
	decimal := func(r *rand.Rand) string { return strconv.FormatFloat(r.NormFloat64(), 'f', 6, 64) }
	for _, c := range []struct {
		name  string
		lines int
		cell  func(*rand.Rand) string
	}{{"small", 1797, pixel}, {"100MB-pixels", 690_000, pixel}, {"100MB-decimals", 164_000, decimal}} {
		b.Run(c.name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 0))
			var raw []byte
			for col := range 64 {
				raw = fmt.Appendf(raw, "p%d,", col)
			}
			raw = append(raw, "label\n"...)
			for row := range c.lines {
				for range 64 {
					raw = append(append(raw, c.cell(random)...), ',')
				}
				raw = fmt.Appendf(raw, "%d\n", row%10)
			}
			b.SetBytes(int64(len(raw)))
			b.ReportAllocs()
			for b.Loop() {
				t, err := table.Read("t.csv", raw)
				if err == nil {
					_, err = FromTable(t, nil, Options{Scaling: Scaling{Method: AutoScaling}})
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkFromIDX(b *testing.B) {
	paths, _ := filepath.Glob("/usr/share/datasets/fashion-mnist/*")
	if len(paths) == 0 {
		b.Skip("Debian's dataset-fashion-mnist is not installed")
	}
	var files []File
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		files = append(files, File{Name: path, Data: data})
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := FromIDX(files, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
