package hw

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/synaptick/synaptick/internal/cli/pipe"
	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/rtl"
	"github.com/synaptick/synaptick/sim"
)

// inHardware matches the parameters that a core is built from. The layers' own hold all that A, p and the surrogates set.
var inHardware = regexp.MustCompile(`^(hidden|ticks|frac|(l\d+\.)?\w*bits|l\d+\.(A|p|grad|teach|frozen)|` +
	`rounding|overflow|sign_order|accumulator|teach_weights|latency|between)$`)

// lockstepFiles returns the Python client, and a preset of the bare network, which needs no data since it is fed.
func lockstepFiles(m *samact.Model) []rtl.File {
	const mostShift = 32 // of the parameters; a schedule may have gone past it
	s := m.Network().Settings()
	silence := func(lines int) string { return strings.Repeat(",0", lines)[1:] }
	var b strings.Builder
	fmt.Fprintf(&b, `# The network of params.vh, for synaptick pipe. Import its weights, and then feed it.
model = "samact"
description = "A network to be fed, tick by tick"
edition = %d

[params]
task = "counts"
input_counts = %q
teacher_counts = %q
epochs = 1000000
period = 0
theta = 0
eta = %d
iota = %d
`, sim.CurrentEdition, silence(s.Inputs), silence(s.Layers[len(s.Layers)-1].Neurons), min(s.Eta, mostShift), min(s.Iota, mostShift))
	for _, setting := range sim.ValuesOf(m.Params()) {
		unset := strings.HasSuffix(setting.Name, "bits") && setting.Value == "0"
		if inHardware.MatchString(setting.Name) && !unset {
			fmt.Fprintf(&b, "%s = %q\n", setting.Name, setting.Value)
		}
	}
	return []rtl.File{textFile("lockstep.toml", b.String()), textFile(pipe.ClientFile, pipe.Client)}
}

func textFile(name, content string) rtl.File {
	return rtl.File{Name: name, Write: func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}}
}
