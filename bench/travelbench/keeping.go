package travelbench

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/synaptick/synaptick/bench/measure"
)

// longRuns last for a few saves each. The second has a large state.
var longRuns = []string{"samact/digits --set epochs=2500", "samact/digits --set hidden=4096 --set epochs=30"}

// Keeping measures what saving as it goes costs a flat-out run: the whole command with --out, beside one that saves at its end.
func Keeping(io.Writer) (results []measure.Result, err error) {
	folder, program, err := measure.BuildInTemp()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	out := filepath.Join(folder, "out")
	for _, run := range longRuns {
		command := func(args ...string) measure.Trial {
			return measure.Timed(func() error { return exec.Command(program, append(strings.Fields("run "+run), args...)...).Run() })
		}
		asItGoes := command("--out", out, "--force")
		atTheEnd := command("-e", fmt.Sprintf("continue; export results %q --force", out))
		result, err := measure.Compare("Saving as it goes, `"+run+"`", "saving at the end", 0.97, 3, asItGoes, atTheEnd)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}
