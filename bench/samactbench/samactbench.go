// Package samactbench times SAMACT on one thread: beside tuned C, the literal engine and plain Go, and under
// hardware profiles beside its default one.
package samactbench

import (
	"io"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/internal/simd"
)

const digits = "samact/digits"

var fashion = []string{"samact/fashion", "--data", measure.FashionFolder}

// profiles each take another path through the kernels. The suite release has further ones.
var profiles = []struct {
	run      []string
	settings string
}{
	{[]string{digits}, "rounding=half-up"},
	{[]string{digits}, "between=keep"},
	{[]string{digits}, "wbits=19 ubits=22 hbits=22"},
	{[]string{digits}, "sbits=21 accumulator=per-add"},
	{[]string{digits}, "frac=30"},
	{[]string{digits}, "frac=30 accumulator=per-add"},
	{fashion, "frac=30"},
	{fashion, "bits=10 frac=8 accumulator=per-add"},
}

// Run makes the comparisons. Where both sides learn the same, they must end in the same weights.
func Run(io.Writer) (results []measure.Result, err error) {
	program, err := measure.Current()
	if err != nil {
		return nil, err
	}
	c, err := recordCourse()
	if err != nil {
		return nil, err
	}
	comparisons := []func() (measure.Result, error){
		func() (measure.Result, error) { return c.besideC(program) },
		c.besideLiteral,
		func() (measure.Result, error) { return besidePlainGo(program, digits) },
		func() (measure.Result, error) { return besidePlainGo(program, fashion...) },
	}
	for _, p := range profiles {
		comparisons = append(comparisons, func() (measure.Result, error) { return besideDefault(program, p.run, p.settings) })
	}
	for _, compare := range comparisons {
		result, err := compare()
		if err != nil {
			return results, err
		}
		results = append(results, result)
	}
	return results, nil
}

func besidePlainGo(program string, run ...string) (measure.Result, error) {
	ours := measure.Run(program, run...)
	row := measure.Row{Name: "`" + run[0] + "`", Peer: "plain Go", SteppingTarget: 2.5, SameChecksum: true}
	return row.Compare(ours, ours.With(simd.Variable+"=go"))
}

func besideDefault(program string, run []string, settings string) (measure.Result, error) {
	args := slices.Clone(run)
	for _, setting := range strings.Fields(settings) {
		args = append(args, "--set", setting)
	}
	row := measure.Row{Name: "`" + run[0] + "` with `" + settings + "`", Peer: "the default profile", Target: 0.5}
	return row.Compare(measure.Run(program, args...), measure.Run(program, run...))
}
