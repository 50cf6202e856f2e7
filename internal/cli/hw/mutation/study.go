package mutation

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/synaptick/synaptick/internal/cli/hw"
	"github.com/synaptick/synaptick/internal/cli/hw/clue"
)

// Tally counts what hw compare made of the mutants that change a mapped value.
type Tally struct {
	Mutants int
	Passed  int // which none may, nor any that hangs
	Hung    int // besides the Mutants
	// Causes explained everything. Refuted counts those that other vectors did not give the same mutant again.
	Causes, Refuted int
	// Clues reproduce the first wrong value, which a clue from the shape of the damage does not.
	// Of those, Exact are the first clue, fit all of the first wrong values, and spoil no right one.
	Clues, Exact int
}

func (t Tally) String() string {
	return fmt.Sprintf("%d mutants, and %d that only hang: %d passed; %d got a cause (%d refuted), "+
		"%d a clue that gives the first wrong value (%d exact), %d neither",
		t.Mutants, t.Hung, t.Passed, t.Causes, t.Refuted, t.Clues, t.Exact, t.Mutants-t.Causes-t.Clues)
}

// Study draws mutants of a core until so many have changed a mapped value, and writes a few lines on each to a log.
func Study(ctx context.Context, core Core, seed uint64, count int, log io.Writer) (t Tally, err error) {
	folder, err := os.MkdirTemp("", "mutants")
	if err != nil {
		return t, err
	}
	defer os.RemoveAll(folder)
	const samples = 4
	b, err := NewBench(ctx, filepath.Join(folder, "first"), core, 1, samples)
	if err != nil {
		return t, err
	}
	second, err := NewBench(ctx, filepath.Join(folder, "second"), core, 2, 2*samples)
	if err != nil {
		return t, err
	}
	for _, m := range Mutants(b.Source, seed) {
		if t.Mutants == count {
			break
		}
		effect := b.Simulate(ctx, m.Source())
		if effect < Hangs {
			continue
		}
		c, err := b.Compare(ctx)
		if err != nil {
			return t, fmt.Errorf("%v: %w", m, err)
		}
		c.Close()
		result, err := t.add(ctx, m, effect, &c.Report, second)
		if err != nil {
			return t, err
		}
		fmt.Fprintf(log, "%s %s %v\n    %s\n    %s\n", result, core, m, c.Headline(), c.Finding())
	}
	return t, nil
}

// add counts one report, and returns a word for it.
func (t *Tally) add(ctx context.Context, m Mutant, effect Effect, r *hw.Report, second *Bench) (string, error) {
	if effect == Hangs {
		t.Hung++
	} else {
		t.Mutants++
	}
	givesFirst := func(c clue.Clue) bool { return c.Kind != clue.Shape && c.First }
	switch {
	case r.Verdict == hw.Match:
		t.Passed++
		return "PASSED", nil
	case effect == Hangs:
		return "hangs", nil
	case len(r.Causes) > 0 && r.Causes[0].ExplainsEverything:
		t.Causes++
		if holds, err := second.confirms(ctx, m, r.Causes); holds || err != nil {
			return "cause", err
		}
		t.Refuted++
		return "REFUTED", nil
	case !slices.ContainsFunc(r.Clues, givesFirst):
		return "neither", nil
	}
	t.Clues++
	if first := r.Clues[0]; givesFirst(first) && first.Explains == first.Of && first.Spoils == 0 {
		t.Exact++
		return "exact", nil
	}
	return "clue", nil
}

// confirms reports whether a mutant gets one of some causes on this bench too, or does no harm there.
func (b *Bench) confirms(ctx context.Context, m Mutant, causes []hw.Cause) (bool, error) {
	if b.Simulate(ctx, m.Source()) != Changes {
		return true, nil
	}
	c, err := b.Compare(ctx)
	if err != nil {
		return false, err
	}
	c.Close()
	return slices.ContainsFunc(c.Causes, func(again hw.Cause) bool {
		return again.ExplainsEverything && slices.ContainsFunc(causes, func(first hw.Cause) bool { return first.Name == again.Name })
	}), nil
}
