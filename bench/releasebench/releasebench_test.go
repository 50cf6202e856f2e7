package releasebench

import "testing"

func TestAnAimIsMetOnlyByBothTheWholeCommandAndItsStepping(t *testing.T) {
	released := reading{work: times{10, 8}, base: times{1, 0.5}}
	for _, c := range []struct {
		aim  aim
		work times
		want string
	}{
		{within(2, ""), times{2, 1}, "yes"},
		{within(2, ""), times{2, 1.5}, "whole only"},
		{within(2, ""), times{3, 2}, "no"},
		{faster(5), times{3, 1}, "stepping only"},
		{faster(5).inStepping(), times{3, 1}, "yes"},
		{faster(5).inStepping(), times{2, 1.9}, "no"},
		{ahead(0.9, ""), times{whole: 1.1}, "yes"},
		{ahead(0.9, ""), times{whole: 1.2}, "no"},
		{under(2), times{whole: 2}, "no"},
	} {
		if got := c.aim.verdict(released, reading{work: c.work, base: released.base}); got != c.want {
			t.Errorf("%v at %q: got %q, want %q", c.work, c.aim.text, got, c.want)
		}
	}
}
