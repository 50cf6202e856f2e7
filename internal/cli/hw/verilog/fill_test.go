package verilog

import (
	"strings"
	"testing"

	"github.com/synaptick/synaptick/models/samact/core"
)

func TestFillRepeatsABlockForEachLayer(t *testing.T) {
	const template = "// ${name}\n#each\n#first  in ${n};\n#upper  up ${n};\n  l${n} of ${name};\n#end\nend\n#each\n${n}\n#end\n"
	const want = "// net\n  in 1;\n  l1 of net;\n  up 2;\n  l2 of net;\nend\n1\n2\n"
	if got := fill(template, values{"name": "net"}, []values{{"n": "1"}, {"n": "2"}}); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestNothingIsLeftToFill(t *testing.T) {
	for layers := 1; layers <= 3; layers++ {
		d := Design{Preset: "${bits}\n#each"}
		d.Settings = core.Settings{Profile: core.DefaultProfile(), Inputs: 2, Layers: make([]core.LayerSettings, layers)}
		for _, name := range Files {
			var text strings.Builder
			if err := d.Write(&text, name); err != nil {
				t.Fatal(err)
			}
			for _, mark := range []string{"${", "#each", "#end", "#first", "#upper"} {
				if strings.Contains(text.String(), mark) {
					t.Errorf("%s of %d layers still has %s", name, layers, mark)
				}
			}
		}
	}
}
