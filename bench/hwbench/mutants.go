package hwbench

import (
	"context"
	"fmt"
	"io"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/internal/cli/hw/mutation"
)

// Mutants plants random bugs in both cores, and prints what hw compare says of each. It times nothing.
func Mutants(out io.Writer) ([]measure.Result, error) {
	const seed, each = 2, 100
	for _, core := range []mutation.Core{mutation.Reference, mutation.Serial} {
		tally, err := mutation.Study(context.Background(), core, seed, each, out)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(out, "The %s core: %v\n", core, tally)
		if tally.Passed > 0 {
			return nil, fmt.Errorf("%d mutants of the %s core passed", tally.Passed, core)
		}
	}
	return nil, nil
}
