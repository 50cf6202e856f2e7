package leabra

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/models/leabra/kernel"
	"github.com/synaptick/synaptick/sim"
)

// drawing returns a mask with a word for each receiver: # for a link, and . for none.
func drawing(k *mask) string {
	var rows []string
	for j := range k.receivers {
		row := slices.Repeat([]byte{'.'}, k.senders)
		for i := range row {
			if k.linked(j, i) {
				row[i] = '#'
			}
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, " ")
}

func TestMasks(t *testing.T) {
	const pair, lateral = "layers=A,B; projections=A<->B; ", "layers=A,B; projections=B->B,A->B; A.shape=2; "
	for _, c := range []struct {
		settings   string
		projection int
		want       string
	}{
		{pair + "A.shape=5; B.shape=3; AToB.links=tiles; AToB.field=1x3", 0, "###.. .###. ..###"},
		{pair + "A.shape=5; B.shape=3; AToB.links=tiles; AToB.field=1x3", 1, "#.. ##. ### .## ..#"},
		{pair + "A.shape=2x3; B.shape=1x3; AToB.links=tiles; AToB.field=2x1", 0, "#..#.. .#..#. ..#..#"},
		{pair + "A.shape=1x3x1x2; B.shape=1x2x1x2; AToB.links=tiles; AToB.field=1x2", 0, "####.. ####.. ..#### ..####"},
		{pair + "A.shape=3; B.shape=2; AToB.weights=0.9 0.2 -,- 0 0.8", 0, "##. .##"},
		{pair + "A.shape=3; B.shape=2; AToB.weights=0.9 0.2 -,- 0 0.8", 1, "#. ## .#"},
		{pair + "A.shape=2; B.shape=2; AToB.links=one-to-one", 1, "## ##"},
		{lateral + "B.shape=3", 0, ".## #.# ##."},
		{lateral + "B.shape=3; BToB.self=true", 0, "### ### ###"},
		{lateral + "B.shape=5; BToB.links=circle; BToB.radius=1", 0, ".#... #.#.. .#.#. ..#.# ...#."},
		{lateral + "B.shape=4; BToB.links=circle; BToB.radius=1; BToB.wrap=true; BToB.self=true", 0, "##.# ###. .### #.##"},
		{lateral + "B.shape=2x2; BToB.links=circle; BToB.radius=1.2", 0, ".##. #..# #..# .##."},
		{lateral + "B.shape=2x2; BToB.links=circle; BToB.radius=9; BToB.wrap=true", 0, ".### #.## ##.# ###."},
		{lateral + "B.shape=3; BToB.links=random; BToB.density=1", 0, ".## #.# ##."},
	} {
		if got := drawing(build(t, "", c.settings).projections[c.projection].mask); got != c.want {
			t.Errorf("%s: projection %d is %s, want %s", c.settings, c.projection, got, c.want)
		}
	}
}

func TestAMaskFromAFile(t *testing.T) {
	setup := setupOf("", twoLayers+"; Input.shape=3; Output.shape=2; InputToOutput.links=file")
	_, err := newModel(setup)
	mustMention(t, err, "InputToOutput.csv")
	for content, want := range map[string]string{
		"1,1,0\n0,1,1\n": "", "\ufeffunit;a;b;c\r\nx;1;1;0\r\ny;0;1;1\r\n": "", "1,1,0\n0,0.5,1\n": "not 0.5", "1,1\n0,1\n": "2 rows of 2",
	} {
		setup.Data = []sim.File{{Name: "masks/InputToOutput.csv", Bytes: []byte(content)}}
		if m, err := newModel(setup); want != "" {
			mustMention(t, err, want)
		} else if err != nil || drawing(m.projections[0].mask) != "##. .##" {
			t.Errorf("%q gives the error %v, or other links", content, err)
		}
	}
}

func TestSparseLinksCostWhatTheyHold(t *testing.T) {
	const settings = twoLayers + "; variant=modern; Input.shape=128x128; Output.shape=128x128; patterns=1; InputToOutput.links=random;" +
		"InputToOutput.density="
	m := build(t, "", settings+"0.0005") // all the pairs would take 3 GiB, and the limit is 64 MiB
	if p := &m.projections[0]; p.count != 8*128*128 || len(p.w) != p.count+kernel.Lanes || sim.StateSize(m) > 8<<20 {
		t.Errorf("%d links take %d places, and a state of %d bytes", p.count, len(p.w), sim.StateSize(m))
	}
	_, err := newModel(setupOf("", settings+"0.5"))
	mustMention(t, err, "InputToOutput", "do not fit")
}

// A mask that lacks only the links of a sender that is never active must learn what the full one does, to the bit.
func TestSparseAndFullLinksLearnAlike(t *testing.T) {
	const data = "Input0,Input1,Input2,Output0,Output1\n1,0,0,1,0\n0,1,0,0,1\n"
	for _, variant := range []string{"classic", "modern"} {
		var learned [2][]float64
		for n, third := range []string{"0", "-"} {
			m := build(t, data, fmt.Sprintf("%s; variant=%s; epochs=3; Input.activity=0.3;"+
				"InputToOutput.weights=0.4 0.6 %s 0.5 0.3 %[3]s", twoLayers, variant, third))
			if variant == "classic" {
				check(t, edit(m, "biases", "false")) // they are divided by the number of links
			}
			m.Advance(sim.End, sim.Never)
			for _, i := range []int{0, 1, 3, 4} {
				learned[n] = append(learned[n], signal(t, m, "InputToOutput.W").At(i))
			}
		}
		if !slices.Equal(learned[0], learned[1]) || learned[0][0] <= 0.4 {
			t.Errorf("%s: %v against %v", variant, learned[0], learned[1])
		}
	}
}

func TestInhibitoryProjectionsHaveTheirOwnShare(t *testing.T) {
	m := build(t, "Input0\n1\n",
		"layers=Input,Output; projections=Input->Output,Veto: Input->Output; variant=modern; Output.shape=1; Output.inhibition=0;"+
			"InputToOutput.weights=0.6; Veto.weights=0.4; Veto.inhibitory=true; Veto.rel=7")
	runTo(m, 40)
	expect(t, m, "Output.ge", 1e-6, 0.95*0.6)
	expect(t, m, "Output.gs", 1e-6, 0.95*0.4)
	expect(t, m, "Output.Vm", 1e-5, (0.57*1+0.1*0.3+0.38*0.25)/(0.57+0.1+0.38))
}

func TestEachProjectionHasItsOwnRuleAndRate(t *testing.T) {
	change := func(settings string) float64 {
		m := build(t, "Input0,Input1,Output0,Output1\n1,0,0,1\n", twoLayers+"; InputToOutput.weights=0.6 0.5 0.4 0.5;"+settings)
		m.Advance(sim.End, trialLevel)
		return signal(t, m, "InputToOutput.dw[1,0]").At(0)
	}
	if own, global := change("InputToOutput.hebb=1; InputToOutput.rate=2"), change("hebb=1; eta=0.02"); own != global {
		t.Errorf("classic: %v against %v", own, global)
	}
	const plain = "variant=modern; mu=0; normalise=false; InputToOutput.hebb="
	driven, hebbian, mixture := change(plain+"0"), change(plain+"1"), change(plain+"0.25; InputToOutput.rate=2")
	if want := 2 * (0.75*driven + 0.25*hebbian); driven == hebbian || hebbian <= 0 || mixture < want-1e-6 || mixture > want+1e-6 {
		t.Errorf("modern: %v and %v mix to %v, want %v", driven, hebbian, mixture, want)
	}
}

func TestAFrozenNetworkDoesNotDrift(t *testing.T) {
	const unlearned = "; InputToHidden.learn=false; HiddenToOutput.learn=false; OutputToHidden.rate=0"
	for _, settings := range []string{"; variant=modern; eta=0", "; variant=modern" + unlearned, unlearned} {
		m := build(t, "", smallNet+"; epochs=4"+settings)
		before := exported(t, m, "w.wts")
		m.Advance(sim.End, sim.Never)
		if !bytes.Equal(before, exported(t, m, "w.wts")) {
			t.Errorf("%s: the weights, biases or scales have changed", settings)
		}
	}
}

func TestLesions(t *testing.T) {
	m := build(t, "", smallNet+"; variant=modern")
	intact := m.tryPattern(0).layers
	check(t, edit(m, "Hidden.lesion", "0.3"))
	few := slices.Clone(m.layers[1].live)
	check(t, edit(m, "Hidden.lesion", "0.6"))
	for j, y := range m.tryPattern(0).layers[1] {
		if live := m.layers[1].live[j]; live > few[j] || live == 0 && y != 0 {
			t.Errorf("unit %d was %v at the smaller share, is %v, and answers %v", j, few[j], live, y)
		}
	}
	if countOn(few) != 8 || countOn(m.layers[1].live) != 4 {
		t.Errorf("%d and then %d of 11 units are left", countOn(few), countOn(m.layers[1].live))
	}
	check(t, edit(m, "Hidden.lesion", "0"))
	if !slices.EqualFunc(intact, m.tryPattern(0).layers, slices.Equal) {
		t.Error("healing does not bring the answers back")
	}
	mustMention(t, edit(m.Clone().(*model), "Hidden.lesion_units", "11"), "0 to 10")

	p := &m.projections[0]
	before := slices.Clone(p.effective)
	check(t, edit(m, "InputToHidden.lesion", "0.33"))
	cut := p.cut
	m.Advance(sim.End, epochLevel)
	if len(cut) != 33 || slices.ContainsFunc(cut, func(at int32) bool { return p.effective[at] != 0 }) {
		t.Errorf("%d links are cut, or some have grown back", len(cut))
	}
	check(t, edit(m, "InputToHidden.lesion", "0"))
	for _, at := range cut {
		if gap := p.effective[at] - before[at]; gap*gap > 1e-12 {
			t.Errorf("a healed link is %v, and was %v", p.effective[at], before[at])
		}
	}
}

const sparseWeights = `{"Layers": [{"Layer": "Input"}, {"Layer": "Output", "Prjns": [{"From": "Input", "Rs": [
{"Ri": 0, "N": 2, "Si": [0, 1], "Wt": [0.9, 0.2]}, {"Ri": 1, "N": 2, "Si": [1, 2], "Wt": [0.3, 0.8]}]}]}]}`

func TestALesionedLayerInhibitsAsASmallerOne(t *testing.T) {
	const settings = twoLayers + "; Output.k=1; Output.kwta=average; "
	smaller := build(t, "Input0\n1\n", settings+"Output.shape=3; InputToOutput.weights=0.9 0.5 0.4")
	lesioned := build(t, "Input0\n1\n", settings+"Output.shape=5; InputToOutput.weights=0.9 0.5 0.4 1 0.2; Output.lesion_units=3,4")
	runTo(smaller, 15)
	runTo(lesioned, 15)
	expect(t, lesioned, "Output.gi", 1e-5, float64(smaller.layers[1].gi[0]))
}

func TestImportedLinksLastThroughLearningAndSaving(t *testing.T) {
	const settings = twoLayers + "; variant=modern; Input.shape=3; Output.shape=2; patterns=2"
	m := build(t, "", settings)
	check(t, importInto(m, []byte(sparseWeights)))
	expect(t, m, "InputToOutput.W", 1e-7, 0.9, 0.2, 0, 0, 0.3, 0.8)
	runTo(m, 450)
	reopened := build(t, "", settings)
	check(t, sim.DecodeState(reopened, sim.EncodeState(m)))
	runTo(m, 900)
	runTo(reopened, 900)
	expect(t, reopened, "InputToOutput.linked", 0, 1, 1, 0, 0, 1, 1)
	if !bytes.Equal(sim.EncodeState(m), sim.EncodeState(reopened)) {
		t.Error("the reopened run goes another way")
	}
	mustMention(t, importInto(build(t, "", twoLayers+"; Input.shape=5; Output.shape=2"), []byte(tinyWeights)), "Input has 5 units",
		"file has 4")
}

func TestOurExportOpensAsANetwork(t *testing.T) {
	for _, settings := range unusualNetworks {
		m := build(t, "", settings)
		setup := setupOf("", "epochs=1")
		setup.Data = []sim.File{{Name: "w.wts.gz", Bytes: exported(t, m, "w.wts.gz")}}
		opened, err := newModel(setup)
		check(t, err)
		for i, l := range m.layers {
			same := func(p, q *projection) bool {
				return p.equal(q.mask) && slices.Equal(p.effective, q.effective) && p.inhibits() == q.inhibits()
			}
			role := min(l.role, hidden) // without patterns, nothing is a target
			if o := opened.layers[i]; opened.variant != m.variant || o.role != role || !slices.Equal(o.shape, l.shape) ||
				!slices.EqualFunc(l.in, o.in, same) {
				t.Errorf("%s: layer %s differs", settings, l.name)
			}
		}
	}
}
