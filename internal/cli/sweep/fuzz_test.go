package sweep

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

func FuzzFlags(f *testing.F) {
	for _, seed := range []string{"eta=7, 8,7", "1-5,3,9", "2/8", "9223372036854775807", "0-99999,1", "=,"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, flag string) {
		if axis, err := ParseAxis(flag); err == nil && (len(axis.Values) == 0 || slices.Contains(axis.Values, "")) {
			t.Errorf("the values are %q", axis.Values)
		}
		if seeds, err := ParseSeeds(flag); err == nil && (len(seeds) == 0 || len(seeds) > MaxRuns || !slices.IsSorted(seeds)) {
			t.Errorf("the seeds are %v", seeds)
		}
		if shard, err := ParseShard(flag); err == nil && (shard.Index < 1 || shard.Index > shard.Count) {
			t.Errorf("the shard is %v", shard)
		}
	})
}

// FuzzLog continues from any file. It must be left alone, or else be summarised.
func FuzzLog(f *testing.F) {
	const header = "eta,seed,loss,status,ticks,checksum,sweep\n"
	f.Add(header + "7,1,0.5,finished,9,0a,s1\n7,2,,diverged,3,0b,s1\n7,3,0.")
	f.Add("eta,seed,status,ticks,checksum,sweep\r\n7,1,finished,9,0a,s1\r\n")
	f.Add("a\ns1\n")
	s := &Sweep{
		Setup: &sim.Setup{}, Axes: []Axis{{"eta", []string{"7"}}}, Seeds: []uint64{1, 2},
		points: []Point{{{Name: "eta", Value: "7"}}}, refusals: []error{nil}, metrics: []sim.Metric{{Name: "loss"}},
	}
	f.Fuzz(func(t *testing.T, content string) {
		path := filepath.Join(t.TempDir(), "log.csv")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		log, err := s.openLog(path, "s1", Shard{1, 1})
		if err != nil {
			if after, _ := os.ReadFile(path); string(after) != content {
				t.Fatalf("a refused file became %q", after)
			}
			return
		}
		defer log.Close()
		if runs := s.Summarise(log).Rows[0].Runs; runs > len(s.Seeds) {
			t.Fatalf("%d runs", runs)
		}
	})
}
