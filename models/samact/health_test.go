package samact_test

import (
	"strings"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

func TestWarningsAreTrueAndTheirAdviceHelps(t *testing.T) {
	warning := func(settings string) string {
		m := build(t, setupOf(t, "digits.csv", digits+" "+settings))
		m.Advance(sim.Position{Tick: 400 * 32}, sim.Never)
		return m.Status().Warning
	}
	for _, c := range []struct{ settings, want, followed string }{
		{"frac=8 eta=12", "too small to change l1.W (η = 2^-12): lower eta or raise frac", "frac=9"},
		{"frac=8 iota=9", "too small to change l1.theta", "iota=8"},
		{"frac=8 eta=12", "too small", "sign_order=sign-first"}, // which rounds a negative update to -1
		{"bits=8 frac=6 overflow=wrap", "wrapped around: raise bits or lower frac", "bits=16"},
		{"frac=30 overflow=wrap", "wrapped around: lower frac,", "frac=20"},
		{"beta=12 gamma=18 eta=0 iota=0", "step(0,12,18) is too low or too narrow, so try l2.teach=step(0,2,0)", "l2.teach=step(0,2,0)"},
		{"teach=step(11,12,0)", "teacher of l1 is silent", "l2.teach=step(0,2,0)"},
	} {
		if got := warning(c.settings); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.settings, got, c.want)
		}
		if got := warning(c.settings + " " + c.followed); got != "" {
			t.Errorf("%s %s: got %q", c.settings, c.followed, got)
		}
	}
}

func TestAFinishedRunWarnsOnlyOfUpdatesThatNeverCounted(t *testing.T) {
	for settings, warns := range map[string]bool{"eta=12": true, "eta=11 period=1": false} {
		m := build(t, setupOf(t, "xor.csv", xor+" frac=8 iota=4 epochs=3 "+settings))
		m.Advance(sim.End, sim.Never)
		if got := m.Status().Warning; strings.Contains(got, "too small") != warns {
			t.Errorf("%s: got %q", settings, got)
		}
	}
}
