package leabra

import (
	"bytes"
	"compress/gzip"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

const (
	tinyNet        = twoLayers + "; Input.shape=2x2; Output.shape=2; Output.role=target"
	emergentHeader = "_H:\t$Name\t%Input[2:0,0]<2:2,2>\t%Input[2:1,0]\t%Input[2:0,1]\t%Input[2:1,1]" +
		"\t%Output[2:0,0]<2:1,2>\t%Output[2:0,1]\n"
	emergentTable = emergentHeader + "_D:\t\"a\"\t1\t0.5\t0\t0\t1\t0\n_D:\tb\t0\t0\t1\t1\t0\t1\n"
	plainTable    = "id,Name,input_2,input_3,input_0,input_1,OUTPUT yes,OUTPUT no\n7,a,0,0,1,0.5,1,0\n9,b,1,1,0,0,0,1\n"
)

func TestPatternFilesAgree(t *testing.T) {
	for _, data := range []string{emergentTable, plainTable, strings.NewReplacer("_H:\t", "", "_D:\t", "").Replace(emergentTable)} {
		set := build(t, data, tinyNet).train
		if !slices.Equal(set.names, []string{"a", "b"}) || !slices.Equal(set.values[0], []float32{1, 0.5, 0, 0, 0, 0, 1, 1}) ||
			!slices.Equal(set.values[1], []float32{1, 0, 0, 1}) {
			t.Errorf("%q gives %v", data, set)
		}
	}
	if m := build(t, emergentTable, twoLayers); m.layers[0].shape.String() != "2x2" || m.layers[1].role != target {
		t.Errorf("the file gives the layers %+v", m.layerConfigs)
	}
}

func TestPatternsThatDoNotFit(t *testing.T) {
	shapeMoved := strings.Replace(emergentTable, "<2:2,2>\t%Input[2:1,0]", "\t%Input[2:1,0]<2:2,2>", 1)
	for data, want := range map[string][]string{
		"Input0,Input1,Input2,Output0,Output1\n1,0,0,1,0\n":        {"p.tsv", "line 2", "layer Input has 4 units", "pattern has 3"},
		emergentTable + "_D:\tc\t0\t0\t1\t1\t0\n":                  {"line 4", "layer Output has 2 units", "7 cell"},
		emergentTable + "_D:\tc\t0\t\t1\t1\t0\t1\n":                {"line 4", "layer Input has 4 units", "pattern has 3"},
		emergentTable + "_D:\tc\t0\t255\t1\t1\t0\t1\n":             {"line 4", "255", "0 to 1"},
		strings.Replace(emergentTable, "<2:2,2>", "<2:3,2>", 1):    {"layer Input", "6 units", "pattern has 4"},
		strings.ReplaceAll(emergentTable, "Output", "Answer"):      {`"Answer"`, "--ignore"},
		"Input0,Input1,Input2,Input3\n1,0,0,1\n":                   {"target layer Output"},
		shapeMoved:                                                 {"layer Input", "out of order"},
		"1,0,0,1,0,1\n0,1,1,0,1,0\n":                               {"no header"},
		"Input0,Input1,Input2,Input3,Output0,Output1\n1,x,0,0,1,0": {"line 2", "x"},
	} {
		_, err := newModel(setupOf(data, tinyNet))
		mustMention(t, err, want...)
	}
}

func TestNewRowsNeedNoTargets(t *testing.T) {
	setup := setupOf(emergentTable, tinyNet)
	setup.NewRows = []sim.File{{Name: "new.csv", Bytes: []byte("Input0,Input1,Input2,Input3\n0,0,1,1\n")}}
	m, err := newModel(setup)
	check(t, err)
	if !bytes.Equal(sim.EncodeState(m), sim.EncodeState(build(t, emergentTable, tinyNet))) {
		t.Error("new rows change the state")
	}
	m.Advance(sim.End, sim.Never)
	if table := signal(t, m, "predictions"); table.Len() != 2 || table.Cell(0) != ".#" {
		t.Errorf("the table has %d cells, and starts with %q", table.Len(), table.Cell(0))
	}
}

func TestNamedUnitsKeepTheirPlaces(t *testing.T) {
	setup := setupOf(plainTable, tinyNet)
	setup.Test = []sim.File{{Name: "test.csv", Bytes: []byte("Input0,Input1,Input2,Input3,Output_no,Output_yes\n0,0,1,1,1,0\n")}}
	m, err := newModel(setup)
	check(t, err)
	if wanted := signal(t, m, "predictions[0,2]").Cell(0); wanted != "no" {
		t.Errorf("the target is %q", wanted)
	}
	setup.Test[0].Bytes = bytes.Replace(setup.Test[0].Bytes, []byte("_no"), []byte("_maybe"), 1)
	_, err = newModel(setup)
	mustMention(t, err, "test.csv", "maybe")
}

func exported(t testing.TB, m *model, path string) []byte {
	var file bytes.Buffer
	create := func(_ string, write func(io.Writer) error) error { return write(&file) }
	check(t, m.Formats()[0].Export(sim.Export{Path: path, Create: create}))
	return file.Bytes()
}

func importInto(m *model, file []byte) error {
	return m.Formats()[0].Import([]sim.File{{Name: "w.wts", Bytes: file}})
}

func TestWeightsCarryTheAnswers(t *testing.T) {
	for _, settings := range unusualNetworks {
		trained := build(t, "", settings)
		trained.Advance(sim.End, epochLevel)
		for _, path := range []string{"w.wts", "w.wts.gz"} {
			fresh := build(t, "", settings)
			file := exported(t, trained, path)
			check(t, importInto(fresh, file))
			if (file[0] == '{') != (path == "w.wts") ||
				!slices.EqualFunc(fresh.tryPattern(1).layers, trained.tryPattern(1).layers, slices.Equal) {
				t.Errorf("%s: the answers differ after a trip through %s", settings, path)
			}
		}
	}
}

func TestWeightsRefuseNamedUnitsInAnotherOrder(t *testing.T) {
	file := exported(t, build(t, plainTable, tinyNet), "w.wts")
	renamed := func(headings string) *model {
		return build(t, strings.Replace(plainTable, "OUTPUT yes,OUTPUT no", headings, 1), tinyNet)
	}
	mustMention(t, importInto(renamed("Output_No,Output_Yes"), file), "layer Output", "Yes is unit 0 in the weights, but 1")
	check(t, importInto(renamed("Output_Yes,Output_No"), file))
	check(t, importInto(renamed("Output_cat,Output_dog"), file))
}

const tinyWeights = `{"Layers": [{"Layer": "Output", "Paths": [{"From": "Input", "Rs": [
{"Ri": 0, "N": 4, "Si": [0, 1, 2, 3], "Wt": [0, 0.25, 0.5, 1]},
{"Ri": 1, "N": 4, "Si": [3, 2, 1, 0], "Wt": [0.1, 0.2, 0.3, 0.4]}]}]}]}`

func TestWeightFiles(t *testing.T) {
	m := build(t, "", tinyNet)
	check(t, importInto(m, []byte("\ufeff"+tinyWeights)))
	expect(t, m, "InputToOutput.W", 1e-7, 0, 0.25, 0.5, 1, 0.4, 0.3, 0.2, 0.1)
	for _, c := range [][3]string{
		{"0.25", "1.5", "from 0 to 1"}, {"0.25", "oops", "line 2"}, {"0.3", "null", "receiver 1 from sender 1"},
		{`"Ri": 1`, `"Ri": "1"`, "line 3"},
		{`"Ri": 1`, `"Ri": 2`, "no link to receiver 2"}, {`"Ri": 1`, `"Ri": 0`, "twice"}, {"[0, 1, 2, 3]", "[0, 1, 2]", "gives 3 senders"},
		{`"Output"`, `"Outpt"`, "did you mean Output"}, {`"Input"`, `"Output"`, "network lacks"},
		{"Paths", "Other", "no weights from Input"},
	} {
		mustMention(t, importInto(build(t, "", tinyNet), []byte(strings.Replace(tinyWeights, c[0], c[1], 1))), "w.wts", c[2])
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write(make([]byte, 5<<20))
	check(t, err)
	check(t, packer.Close())
	mustMention(t, importInto(m, packed.Bytes()), "too many")
	mustMention(t, importInto(m, packed.Bytes()[:100]), "damaged")
}

func FuzzPatterns(f *testing.F) {
	f.Add(emergentTable)
	f.Add(plainTable)
	f.Add(protocolTable)
	f.Fuzz(func(t *testing.T, data string) {
		if m, err := newModel(setupOf(data, twoLayers)); err == nil {
			runTo(m, 40)
			m.Metrics()
		}
	})
}

func FuzzWeights(f *testing.F) {
	f.Add([]byte(tinyWeights))
	f.Add(exported(f, build(f, "", tinyNet), "w.wts"))
	f.Fuzz(func(t *testing.T, file []byte) {
		alone := setupOf("", "eta=0")
		alone.Data = []sim.File{{Name: "w.wts", Bytes: file}}
		if m, err := newModel(alone); err == nil {
			runTo(m, 40)
		}
		if m := build(t, "", tinyNet); importInto(m, file) == nil {
			runTo(m, 40)
			check(t, sim.DecodeState(build(t, "", tinyNet), sim.EncodeState(m)))
		}
	})
}
