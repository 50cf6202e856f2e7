package presets

import (
	"reflect"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

const sample = `model = "samact"
data = ["a.csv", "b.csv"]

[params]
epochs = 1_000
hidden = [96, 64]   # two layers
l1 = { A = 4, frozen = true }
"l2.p" = 0.5

[params.l3]
grad = "step(0,2,1)"

[bundled]
scale = "0..16"
`

func TestSettingsKeepTheirNamesValuesAndLines(t *testing.T) {
	want := []sim.Setting{
		{Name: "epochs", Value: "1000", Origin: "p:5"}, {Name: "hidden", Value: "96,64", Origin: "p:6"},
		{Name: "l1.A", Value: "4", Origin: "p:7"}, {Name: "l1.frozen", Value: "true", Origin: "p:7"},
		{Name: "l2.p", Value: "0.5", Origin: "p:8"}, {Name: "l3.grad", Value: "step(0,2,1)", Origin: "p:11"},
	}
	for _, source := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n")} {
		doc, err := parse("p", []byte(source))
		if err != nil || !reflect.DeepEqual(doc.params, want) || len(doc.bundled) != 1 || len(doc.data) != 2 {
			t.Fatalf("%+v, %v", doc, err)
		}
	}
}

func TestExportedPresetKeepsFilesInItsFolder(t *testing.T) {
	setup := &sim.Setup{Family: sim.Family{Name: "samact"}, Pace: defaultPace, Description: "a \"b\"\n[x]"}
	for _, name := range []string{"../../x.csv", `..\..\y.csv`, "/z.csv"} {
		setup.Data = append(setup.Data, sim.File{Name: name})
	}
	doc, err := parse("p", Catalog{}.Preset(setup, nil)[0].Bytes)
	if err != nil || !reflect.DeepEqual(doc.data, []string{"data/x.csv", "data/y.csv", "data/z.csv"}) || doc.Description != `a "b" [x]` {
		t.Fatalf("%+v, %v", doc, err)
	}
}

func TestALayoutIsCheckedAndExported(t *testing.T) {
	for _, bad := range []string{`"Loss"`, `["Loss"]`, `[[]]`, `[[1]]`, `[["a"], ["b"], ["c"], ["d"]]`} {
		if _, err := parse("p", []byte("model = 'samact'\nlayout = "+bad)); err == nil || !strings.Contains(err.Error(), "layout") {
			t.Errorf("layout = %s: %v", bad, err)
		}
	}
	setup := &sim.Setup{Family: sim.Family{Name: "samact"}, Pace: defaultPace, Layout: [][]string{{"Network", `a "b"/c`}, {"Loss"}}}
	doc, err := parse("p", Catalog{}.Preset(setup, nil)[0].Bytes)
	if err != nil || !reflect.DeepEqual(doc.Layout, setup.Layout) {
		t.Fatalf("%+v, %v", doc, err)
	}
}

func FuzzPreset(f *testing.F) {
	f.Add(sample)
	f.Add("model = 'leabra'\nparams.a.b = [[1], {c = 2}]\n[[edits]]\ntick = 3\nvalue = 4\n")
	f.Add("model = 'x'\n[data]\n[[params]]\n")
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := parse("fuzz.toml", []byte(source)); err != nil && !strings.HasPrefix(err.Error(), "fuzz.toml") {
			t.Fatalf("the error does not name the file: %v", err)
		}
	})
}
