package samact_test

import "testing"

// FuzzFeed holds what a feed logs to being read back as itself, since a saved run replays it.
func FuzzFeed(f *testing.F) {
	for _, seed := range []string{"0x2 0x1", "[0, 1] [1]", "0b11", "[1,,0", "-0x1 1", "0x1_0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, stimulus string) {
		m := build(t, setupOf(t, "xor.csv", xor))
		logged, err := m.Feed(stimulus)
		if err != nil {
			return
		}
		if again, err := m.Feed(logged); err != nil || again != logged {
			t.Fatalf("%q was logged as %q, which gives %q, %v", stimulus, logged, again, err)
		}
	})
}
