// Package emer2 checks Synaptick against version 2 of emer/leabra, which the textbook uses.
//
// It is a module of its own because that version links a GUI: it needs cgo and, without the tag offscreen, X11's headers.
// It drives the program and imports nothing of it.
package emer2

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"cogentcore.org/core/core"
	"github.com/emer/emergent/v2/paths"
	"github.com/emer/leabra/v2/leabra"
)

const root = "../../.."

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// synaptick runs a preset with commands in which @ stands for a new folder, and returns that folder.
func synaptick(t *testing.T, commands string, args ...string) string {
	folder := t.TempDir()
	args = append([]string{"run", "-C", root, ".", "run", "-e", strings.ReplaceAll(commands, "@", folder)}, args...)
	if said, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	return folder
}

// matrix reads an exported signal, without any headings.
func matrix(t *testing.T, folder, name string) (rows [][]float32) {
	file, err := os.Open(filepath.Join(folder, name+".csv"))
	check(t, err)
	defer file.Close()
	records, err := csv.NewReader(file).ReadAll()
	check(t, err)
	for _, record := range records {
		var row []float32
		for _, cell := range record {
			v, err := strconv.ParseFloat(cell, 32)
			check(t, err)
			row = append(row, float32(v))
		}
		rows = append(rows, row)
	}
	return rows
}

func build(t *testing.T, net *leabra.Network) {
	check(t, net.Build())
	net.Defaults()
}

// The peer is wired in another order than the preset, so matching by position would swap the projections into Hidden1 and Hidden2.
func TestOurExportLoadsWithEqualWeights(t *testing.T) {
	wiring := [][2]string{{"Output", "Hidden2"}, {"Hidden2", "Hidden1"}, {"Hidden2", "Output"}, {"Hidden1", "Hidden2"}, {"Input", "Hidden1"}}
	commands := "step 3 epoch; export weights @/w.wts.gz"
	net := leabra.NewNetwork("peer")
	for name, side := range map[string]int{"Input": 5, "Hidden1": 7, "Hidden2": 7, "Output": 5} {
		net.AddLayer2D(name, side, side, leabra.SuperLayer)
	}
	var projections []*leabra.Path
	for _, ends := range wiring {
		projections = append(projections,
			net.ConnectLayers(net.LayerByName(ends[0]), net.LayerByName(ends[1]), paths.NewFull(), leabra.ForwardPath))
		commands += fmt.Sprintf("; export %sTo%s.W @/%[1]sTo%[2]s.csv", ends[0], ends[1])
	}
	build(t, net)
	net.InitWeights()
	folder := synaptick(t, commands, "leabra/associator-modern")
	check(t, net.OpenWeightsJSON(core.Filename(filepath.Join(folder, "w.wts.gz"))))
	compared := 0
	for _, p := range projections {
		for j, row := range matrix(t, folder, p.Send.Name+"To"+p.Recv.Name) {
			for i, ours := range row {
				compared++
				if theirs := p.SynValue("Wt", i, j); theirs != ours {
					t.Fatalf("%s to %s, receiver %d, sender %d: %v, and ours is %v", p.Send.Name, p.Recv.Name, j, i, theirs, ours)
				}
			}
		}
	}
	if compared != 3*25*49+2*49*49 {
		t.Errorf("%d weights were compared", compared)
	}
}

// reader is the textbook's dyslexia network, with the parameters that its recipe gives ours.
func reader(t *testing.T, weights string) *leabra.Network {
	net := leabra.NewNetwork("reader")
	spelling := net.AddLayer2D("Orthography", 6, 8, leabra.InputLayer)
	direct := net.AddLayer2D("OPhidden", 7, 7, leabra.SuperLayer)
	sound := net.AddLayer4D("Phonology", 1, 7, 7, 2, leabra.SuperLayer)
	toMeaning := net.AddLayer2D("OShidden", 10, 7, leabra.SuperLayer)
	fromMeaning := net.AddLayer2D("SPhidden", 10, 7, leabra.SuperLayer)
	meaning := net.AddLayer2D("Semantics", 10, 12, leabra.SuperLayer)
	for _, route := range [][]*leabra.Layer{{spelling, toMeaning, meaning, fromMeaning, sound}, {spelling, direct, sound}} {
		for i, l := range route[1:] {
			net.BidirConnectLayers(route[i], l, paths.NewFull())
		}
	}
	var lateral []*leabra.Path
	for _, l := range []*leabra.Layer{spelling, meaning, sound} {
		lateral = append(lateral, net.LateralConnectLayer(l, paths.NewFull()))
	}
	build(t, net)
	for _, p := range lateral {
		p.WtScale.Rel = 0.3
	}
	for _, l := range net.Layers {
		l.Inhib.Layer.Gi, l.Inhib.Layer.FB = 2.1, 0.5
		l.Inhib.ActAvg.Init, l.Inhib.ActAvg.Fixed = 0.2, true
	}
	spelling.Inhib.ActAvg.Init, sound.Inhib.ActAvg.Init = 0.08, 0.07
	meaning.Inhib.Layer.Gi = 2.2
	sound.Inhib.Layer.On, sound.Inhib.Pool.On = false, true
	sound.Inhib.Pool.Gi, sound.Inhib.Pool.FB = 2.8, 0.5
	net.InitWeights()
	check(t, net.OpenWeightsJSON(core.Filename(weights)))
	return net
}

// Rounding differs in the last bit, which the network amplifies. So this compares which units are on.
func TestTheTextbooksReaderSaysTheSameWithAndWithoutLesions(t *testing.T) {
	textbook, err := filepath.Abs(root + "/../shared/data/outside/leabra/textbook/ch10/dyslexia")
	if _, missing := os.Stat(textbook); err != nil || missing != nil {
		t.Skip("the textbook's files are not here")
	}
	recipe, err := os.ReadFile(root + "/docs/course/dyslexia.toml")
	check(t, err)
	preset := filepath.Join(t.TempDir(), "dyslexia.toml")
	placed := strings.NewReplacer(`"trained.`, `"`+textbook+`/trained.`, `"train_pats.`,
		`"`+textbook+`/train_pats.`).Replace(string(recipe))
	check(t, os.WriteFile(preset, []byte(placed), 0o666))
	for _, lesioned := range [][]string{nil, {"OPhidden"}, {"OShidden", "Semantics", "SPhidden"}} {
		net, commands := reader(t, filepath.Join(textbook, "trained.wts.gz")), ""
		for _, name := range lesioned {
			net.LayerByName(name).Off = true
			commands += "set " + name + ".lesion 1; "
		}
		folder := synaptick(t, commands+"export Orthography.test @/seen.csv; export Phonology.test @/said.csv", preset)
		said, alike, largest := matrix(t, folder, "said"), 0, 0.0
		for word, seen := range matrix(t, folder, "seen") {
			net.InitExt()
			net.LayerByName("Orthography").ApplyExt1D32(seen)
			net.AlphaCycInit(false)
			time := leabra.NewContext()
			for range 75 {
				net.Cycle(time)
				time.CycleInc()
			}
			same := true
			for j, neuron := range net.LayerByName("Phonology").Neurons {
				same = same && (neuron.Act > 0.5) == (said[word][j] > 0.5)
				largest = max(largest, math.Abs(float64(neuron.Act-said[word][j])))
			}
			if same {
				alike++
			}
		}
		t.Logf("without %v: %d of %d words have the same units on, and activations differ by at most %.2g", lesioned, alike, len(said),
			largest)
		if alike < 38 {
			t.Errorf("without %v, only %d words are said alike", lesioned, alike)
		}
	}
}
