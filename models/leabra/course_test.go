package leabra_test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/models/leabra"
	"github.com/synaptick/synaptick/sim"
)

// These tests hold the results in docs/course.md, and log its figures. Each runs on our own patterns, where there are any,
// and again on the textbook's files, where those are present.

func TestCourseNeuron(t *testing.T) {
	onEach(t, 3, func(t *testing.T, open func(string) lab) {
		spikes := func(settings string) float64 { return open("noise=0.0005 " + settings).finished().value("spikes") }
		below, above, usual := spikes("Neuron.inject=0.11"), spikes("Neuron.inject=0.13"), spikes("")
		strong, leaky := spikes("Neuron.inject=0.4"), spikes("gbar_l=0.55")
		holds(t, below == 0 && 0 < above && above < usual && usual < strong && leaky == 0,
			"spikes at 0.11, 0.13, 0.2 and 0.4: %v, %v, %v, %v; with more leak: %v", below, above, usual, strong, leaky)
	}, exercise{name: "neuron"})
}

func TestCourseDetector(t *testing.T) {
	onEach(t, 3, func(t *testing.T, open func(string) lab) {
		l := open("noise=0.0005")
		strict := l.on("Detector.test")
		lax := l.set("gbar_l=1.8").on("Detector.test")
		holds(t, slices.Equal(strict, []int{8}) && len(lax) > 1 && slices.Contains(lax, 8), "it answers to %v, and with less leak to %v",
			strict, lax)
	}, exercise{name: "detector"}, exercise{name: "detector", data: "ch2/detector/digits.tsv"})
}

func TestCourseFaces(t *testing.T) {
	const recipe = "ch3/faces/faces.toml"
	for seed := range uint64(3) {
		whole := exercise{name: recipe}.open(t, seed, "noise=0.0005")
		partial := exercise{name: recipe, test: "ch3/faces/partial_faces.tsv"}.open(t, seed, "noise=0.0005")
		// The pixels that a partial face lacks are those that stay off without the feedback.
		unaided := exercise{name: recipe, test: "ch3/faces/partial_faces.tsv"}.
			open(t, seed, "EmotionToInput.abs=0 GenderToInput.abs=0 IdentityToInput.abs=0").on("Input.test")
		lacking := slices.DeleteFunc(whole.on("Input.test"), func(i int) bool { return slices.Contains(unaided, i) })
		completed := partial.on("Input.test")
		filled := len(slices.DeleteFunc(slices.Clone(lacking), func(i int) bool { return !slices.Contains(completed, i) }))
		holds(t, whole.metric("test_wrong") == 0 && partial.metric("test_wrong") == 0 && filled > len(lacking)/2,
			"%v whole and %v partial faces are wrong; %d of %d lacking pixels are filled in",
			whole.metric("test_wrong"), partial.metric("test_wrong"), filled, len(lacking))
	}
}

func TestCourseCatsAndDogs(t *testing.T) {
	onEach(t, 3, func(t *testing.T, open func(string) lab) {
		l := open("noise=0.0005")
		answer := func(row int) (words []string) {
			for column := range 6 {
				words = append(words, l.signal(fmt.Sprintf("predictions[%d,%d]", row, column)).Cell(0))
			}
			return words
		}
		tiger, cat := strings.Join(answer(0), " "), strings.Join(answer(1)[3:], " ")
		usual := l.step("trial", 5).value("harmony")
		unlikely := l.step("trial", 1).value("harmony")
		holds(t, tiger == "Tiger cat ginger medium fish yarn" && cat == "small fish yarn" && unlikely < usual,
			"%s; cats: %s; harmony %.3f for a small dog, %.3f for a large cat", tiger, cat, usual, unlikely)
	}, exercise{name: "cats-dogs"})
	onEach(t, 3, func(t *testing.T, open func(string) lab) {
		l := open("noise=0.0005").step("tick", 15)
		early := l.value("harmony")
		l.finished()
		for _, layer := range []string{"Color", "FavoriteFood", "Size", "Species", "FavoriteToy"} {
			if recalled, known := l.on(layer+".y"), l.on("IdentityTo"+layer+".W[:,0]"); len(recalled) == 0 ||
				!slices.Contains(known, recalled[0]) {
				t.Errorf("the first name brings up %v in %s, and its weights say %v", recalled, layer, known)
			}
		}
		holds(t, l.value("harmony") > early, "harmony rises from %.3f to %.3f", early, l.value("harmony"))
	}, exercise{name: "ch3/cats_dogs/cats_dogs.toml"})
}

func TestCourseNeckerCube(t *testing.T) {
	onEach(t, 5, func(t *testing.T, open func(string) lab) {
		rested, tiring := open("accommodation=false").finished(), open("").finished()
		holds(t, rested.metric("winner") > 0 && rested.metric("flips") == 0 && tiring.metric("flips") >= 6,
			"cube %v wins and stays; with accommodation there are %v flips", rested.metric("winner"), tiring.metric("flips"))
	}, exercise{name: "necker"}, exercise{name: "necker", data: "ch3/necker_cube/necker_cube.wts"})
}

func TestCourseInhibition(t *testing.T) {
	onEach(t, 5, func(t *testing.T, open func(string) lab) {
		active := func(settings string) float64 { return open(settings).step("trial", 3).value("Hidden.mean") }
		usual, none := active(""), active("Inhib.lesion=1")
		weaker, stronger := active("Hidden.gbar_i=0.3"), active("Hidden.gbar_i=0.5")
		holds(t, usual > 0.1 && usual < 0.25 && none > 0.9 && stronger < usual && usual < weaker,
			"activity %.2f; %.2f and %.2f at gbar_i 0.3 and 0.5; %.2f without interneurons", usual, weaker, stronger, none)
	}, exercise{name: "inhibition"})
}

func TestCourseSelfOrganising(t *testing.T) {
	onEach(t, 3, func(t *testing.T, open func(string) lab) {
		found := open("").finished().metric("detectors")
		holds(t, found >= 8, "%v lines are found", found)
	}, exercise{name: "lines", data: "ch4/self_org/lines_5x5x2.tsv"})
}

func TestCourseWhatEachRuleSolves(t *testing.T) {
	for _, c := range []struct {
		exercise
		settings string
		solves   bool
	}{
		{exercise{name: "easy", data: "ch4/pat_assoc/easy.tsv"}, "", true},
		{exercise{name: "hard", data: "ch4/pat_assoc/hard.tsv"}, "hebb=1", false},
		{exercise{name: "hard", data: "ch4/pat_assoc/hard.tsv"}, "", true},
		{exercise{name: "impossible", data: "ch4/pat_assoc/impossible.tsv"}, "", false},
		{exercise{name: "impossible-hidden", data: "ch4/err_driven_hidden/impossible.tsv"}, "", true},
	} {
		onEach(t, 5, func(t *testing.T, open func(string) lab) {
			epochs := open(c.settings).finished().metric("epochs_to_solve")
			holds(t, math.IsNaN(epochs) != c.solves, "%s epochs to solve: %v", c.settings, epochs)
		}, c.exercise)
	}
}

func TestCourseHebbianAndErrorDriven(t *testing.T) {
	seeds := 2.0
	if leabra.Thorough {
		seeds = 6
	}
	means := func(settings string) (trained, tested float64) {
		for seed := range uint64(seeds) {
			l := exercise{name: "ch4/hebberr_combo/hebberr_combo.toml"}.open(t, seed+1, settings).finished()
			trained += l.metric("wrong") / seeds
			tested += l.metric("test_wrong") / seeds
		}
		return trained, tested
	}
	hebbian, _ := means("HiddenToOutput.hebb=1 OutputToHidden.hebb=1 epochs=20")
	driven, drivenTest := means("InputToHidden.hebb=0 InputToHidden.rate=1 epochs=40")
	both, bothTest := means("")
	holds(t, hebbian > 19 && driven < 1 && both < 3 && bothTest < drivenTest,
		"wrong of 38 trained: Hebbian %v, error-driven %v, both %v; of 7 new: error-driven %v, both %v", hebbian, driven, both,
		drivenTest, bothTest)
}

func TestCourseFamilyTrees(t *testing.T) {
	onEach(t, 3, func(t *testing.T, open func(string) lab) {
		l := open("").finished()
		holds(t, l.metric("wrong") == 0, "solved in %v epochs", l.metric("epochs_to_solve"))
	}, exercise{name: "family-trees", data: "ch4/family_trees/family_trees.tsv"})
}

func TestCourseV1(t *testing.T) {
	onEach(t, 3, func(t *testing.T, open func(string) lab) {
		l := open("epochs=6")
		before := l.metric("oriented")
		l.finished()
		apart := open("epochs=6 V1ToV1.rel=0").finished().metric("topography")
		holds(t, before <= 2 && l.metric("oriented") >= 16 && l.metric("topography") > apart+0.1,
			"%v of 24 fields are oriented, from %v; neighbours correlate by %.2f, and unlinked by %.2f", l.metric("oriented"), before,
			l.metric("topography"), apart)
	}, exercise{name: "v1"})
	onEach(t, 1, func(t *testing.T, open func(string) lab) {
		l := open("")
		holds(t, l.metric("oriented") > 98, "%v of 196 fields are oriented; neighbours correlate by %.2f", l.metric("oriented"),
			l.metric("topography"))
	}, exercise{name: "ch6/v1rf/v1rf.toml"})
}

func TestCourseAttention(t *testing.T) {
	const neutral, valid, invalid = 0, 1, 2
	onEach(t, 5, func(t *testing.T, open func(string) lab) {
		l := open("")
		intact := l.values("responses")
		lesioned := l.set("Where1.lesion_units=8,9").values("responses")
		holds(t, intact[valid] < intact[neutral] && intact[neutral] < intact[invalid] &&
			lesioned[invalid]-lesioned[valid] > 1.3*(intact[invalid]-intact[valid]),
			"cycles with no cue, a valid and an invalid one: %v; lesioned: %v", intact, lesioned)
	}, exercise{name: "attention"}, exercise{name: "attention", data: "ch6/attn/std_posner.tsv"})
}

func TestCourseABAC(t *testing.T) {
	for e, lists := range map[exercise][2]string{{name: "ab-ac"}: {"AB", "AC"}, {name: "ab-ac", data: "ch7/abac"}: {"ab_pats", "ac_pats"}} {
		onEach(t, 3, func(t *testing.T, open func(string) lab) {
			l := open("lists=" + lists[0]).finished()
			learned := l.value("right_" + lists[0])
			l.set("lists=" + lists[1]).finished()
			kept, second := l.value("right_"+lists[0]), l.value("right_"+lists[1])
			holds(t, learned >= 0.9 && second >= 0.9 && kept <= 0.3, "AB falls from %v to %v as AC reaches %v", learned, kept, second)
		}, e)
	}
}

func TestCoursePriming(t *testing.T) {
	primed := func(t *testing.T, l lab, a, b string) {
		afterA := l.set("lists="+a).step("epoch", 1).value("right_" + b)
		afterB := l.set("lists="+b).step("epoch", 1).value("right_" + b)
		holds(t, afterB > afterA+0.4, "B is given for %.2f of the words after one sight of A, and for %.2f after one of B", afterA, afterB)
	}
	onEach(t, 3, func(t *testing.T, open func(string) lab) { primed(t, open("").step("epoch", 20), "A", "B") }, exercise{name: "priming"})
	onEach(t, 3, func(t *testing.T, open func(string) lab) {
		primed(t, open("lists=twout_all"), "twout_a", "twout_b")
	}, exercise{name: "priming", data: "ch7/priming"})

	// With learning off, each B comes just after its A has been shown.
	onEach(t, 3, func(t *testing.T, open func(string) lab) {
		repeats := func(carry string) (count float64) {
			l := open("eta=0 order=listed noise=0.0005 lists=twout_all carry=" + carry)
			for range 13 {
				count += l.step("trial", 2).value("trial_wrong")
			}
			return count
		}
		rested, carried := repeats("0"), repeats("1")
		holds(t, carried > rested, "B is missed for %v of 13 words from rest, and for %v when A's activity carries over", rested, carried)
	}, exercise{name: "priming", data: "ch7/priming"})
}

func TestCourseANotB(t *testing.T) {
	reach := func(l lab) string {
		activity := l.finished().values("Reach.minus")
		return string("ABC"[slices.Index(activity, slices.Max(activity))])
	}
	onEach(t, 3, func(t *testing.T, open func(string) lab) {
		infant, older := reach(open("noise=0.0005")), reach(open("noise=0.0005 HiddenToHidden.abs=2"))
		holds(t, infant == "A" && older == "B", "an infant reaches for %s, and an older child for %s", infant, older)
	}, exercise{name: "a-not-b"}, exercise{name: "a-not-b", data: "ch9/a_not_b/a_not_b_delay3.tsv"})
	onEach(t, 3, func(t *testing.T, open func(string) lab) {
		infant := reach(open("noise=0.0005"))
		holds(t, infant == "B", "after a short delay an infant reaches for %s", infant)
	}, exercise{name: "a-not-b", data: "ch9/a_not_b/a_not_b_delay1.tsv"})
}

func TestCourseStroop(t *testing.T) {
	// The rows of a test file with the word alone and in conflict, and with the ink alone and in conflict.
	for e, rows := range map[exercise][4]int{
		{name: "stroop"}: {0, 2, 3, 5},
		{name: "stroop", data: "ch9/stroop/stroop_train.tsv", test: "ch9/stroop/stroop_test.tsv"}: {0, 1, 3, 4},
	} {
		onEach(t, 3, func(t *testing.T, open func(string) lab) {
			l := open("").finished()
			wrong, cycles := l.metric("test_wrong"), l.values("responses")
			weaker := l.set("PFCToHidden.rel=0.25").values("responses")
			word, wordConflict, ink, inkConflict := cycles[rows[0]], cycles[rows[1]], cycles[rows[2]], cycles[rows[3]]
			holds(t, wrong == 0 && word < ink && inkConflict-ink > 15 && wordConflict-word < 5 &&
				weaker[rows[3]]-inkConflict > 3*(weaker[rows[2]]-ink),
				"cycles to read: %v, in conflict %v; to name: %v, in conflict %v, and with weaker control %v", word, wordConflict, ink,
				inkConflict, weaker[rows[3]])
		}, e)
	}
}

func TestCourseDyslexia(t *testing.T) {
	const recipe = "ch10/dyslexia/dyslexia.toml"
	// The spellings and meanings of the words are what the clamped layers show.
	words := exercise{name: recipe}.open(t, 1, "Semantics.role=input ceiling=1 minus_cycles=1")
	overlap := func(layer string, a, b int) (shared, cosine float64) {
		first, second := words.on(fmt.Sprintf("%s.test[%d]", layer, a)), words.on(fmt.Sprintf("%s.test[%d]", layer, b))
		shared = float64(len(slices.DeleteFunc(slices.Clone(first), func(j int) bool { return !slices.Contains(second, j) })))
		return shared, shared / math.Sqrt(float64(len(first)*len(second)))
	}
	type errors struct{ all, visual, semantic int } // semantic ones are not visual too
	misread := func(l lab) (e errors) {
		table := l.signal("predictions")
		names := make([]string, table.Axes[0].Len)
		for word := range names {
			names[word] = table.Axes[0].Heading(word)
		}
		for word := range names {
			said := slices.Index(names, table.Cell(word*table.Axes[1].Len+1))
			if said == word {
				continue
			}
			e.all++
			if said < 0 {
				continue
			}
			if letters, _ := overlap("Orthography", word, said); letters >= 2 {
				e.visual++
			} else if _, meaning := overlap("Semantics", word, said); meaning >= 0.4 {
				e.semantic++
			}
		}
		return e
	}
	l := exercise{name: recipe}.open(t, 1, "")
	intact := misread(l)
	deep := misread(l.set("OPhidden.lesion=1"))
	surface := misread(l.set("OPhidden.lesion=0 OShidden.lesion=1 Semantics.lesion=1 SPhidden.lesion=1"))
	holds(t, intact.all == 0 && deep.semantic > 0 && deep.visual > 0 && surface.visual > 0 && surface.semantic == 0,
		"errors: intact %+v; without the direct route %+v; without the semantic route %+v", intact, deep, surface)
	onEach(t, 3, func(t *testing.T, open func(string) lab) {
		mild, severe := misread(open("OPhidden.lesion=0.2")), misread(open("OPhidden.lesion=0.8"))
		holds(t, mild.all < severe.all, "errors with a fifth of the direct route lost: %+v; with four fifths: %+v", mild, severe)
	}, exercise{name: recipe})
}

func TestCourseBareWeightsAnswer(t *testing.T) {
	for e, most := range map[exercise]float64{
		{name: "ch3/faces/faces.wts", data: "ch3/faces/faces.tsv"}:                   0,
		{name: "ch10/dyslexia/trained.wts.gz", data: "ch10/dyslexia/train_pats.tsv"}: 8,
	} {
		wrong := e.open(t, 1, "").metric("test_wrong")
		holds(t, wrong <= most, "%s gets %g wrong", e.name, wrong)
	}
}

// TestCourseWeightsOpen reads each file for itself, and finds every one of its weights in the network that the file opens as.
func TestCourseWeightsOpen(t *testing.T) {
	needTextbook(t)
	paths, _ := fs.Glob(os.DirFS(textbook), "*/*/*.wts*") // the pattern is well formed
	holds(t, len(paths) > 0, "%d files", len(paths))
	for _, path := range paths {
		l, weights := exercise{name: path}.open(t, 1, ""), 0
		for _, layer := range readWeights(t, textbook+path).Layers {
			met := map[string]int{}
			for _, p := range layer.Paths {
				name := p.From + "To" + layer.Layer
				met[name]++
				if met[name] > 1 {
					name = fmt.Sprint(name, "_", met[name])
				}
				ours, listed := l.signal(name+".W"), 0
				for _, r := range p.Rs {
					for n, i := range r.Si {
						if got := ours.At(r.Ri*ours.Axes[1].Len + i); got != float64(r.Wt[n]) {
							t.Fatalf("%s: %s.W[%d,%d] is %v, want %v", path, name, r.Ri, i, got, r.Wt[n])
						}
					}
					listed += len(r.Si)
				}
				if links := len(l.on(name + ".linked")); links != listed {
					t.Errorf("%s: %s has %d links, want %d", path, name, links, listed)
				}
				weights += listed
			}
		}
		holds(t, weights > 0 && l.finished().Outcome() == sim.Finished, "%s: %d weights are equal", path, weights)
	}
}

type weightsFile struct {
	Layers []struct {
		Layer string
		Paths []struct {
			From string
			Rs   []struct {
				Ri int
				Si []int
				Wt []float32
			}
		}
	}
}

func readWeights(t *testing.T, path string) (weights weightsFile) {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var content io.Reader = file
	if filepath.Ext(path) == ".gz" {
		content, err = gzip.NewReader(file)
	}
	if err == nil {
		err = json.NewDecoder(content).Decode(&weights)
	}
	if err != nil {
		t.Fatal(err)
	}
	return weights
}
