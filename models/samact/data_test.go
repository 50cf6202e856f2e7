package samact_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/sim"
)

func setupWith(t *testing.T, settings, header string, rows int, line func(i int) string) *sim.Setup {
	lines := []string{header}
	for i := range rows {
		lines = append(lines, line(i))
	}
	setup := setupOf(t, "", settings)
	setup.Data = []sim.File{{Name: "rows.csv", Bytes: []byte(strings.Join(lines, "\n"))}}
	return setup
}

// predicted returns a column of the predictions.
func predicted(t *testing.T, m sim.Model, name string) (numbers []float64) {
	table := signal(t, m, "predictions")
	for i := range table.Len() {
		if table.Axes[1].Heading(i%table.Axes[1].Len) == name {
			number, err := strconv.ParseFloat(table.Cell(i), 64)
			if err != nil {
				t.Fatal(err)
			}
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func TestAnAnomalyScoreGrowsBeyondTheRange(t *testing.T) {
	setup := setupWith(t, "task=anomaly epochs=4", "temp", 200, func(i int) string { return fmt.Sprint(60 + i*7%31) })
	setup.Test = []sim.File{{Name: "new.csv", Bytes: []byte("temp\n75\n100\n-500\n1000\n")}}
	m := trained(t, setup)
	scores := predicted(t, m, "score")
	flags := predicted(t, m, "flag")
	if !slices.IsSorted(scores) || !slices.Equal(flags, []float64{0, 1, 1, 1}) {
		t.Errorf("scores %v, flags %v", scores, flags)
	}
}

// overlapping has a rare class that lies half within a common one.
func overlapping(t *testing.T, settings string) *samact.Model {
	random := rand.New(rand.NewPCG(1, 0))
	return trained(t, setupWith(t, "epochs=10 period=1 "+settings, "x,kind", 1000, func(i int) string {
		if i%10 == 0 {
			return fmt.Sprintf("%.3f,rare", random.NormFloat64()+1.5)
		}
		return fmt.Sprintf("%.3f,common", random.NormFloat64())
	}))
}

func TestUnequalClassesLeadWithBalancedAccuracy(t *testing.T) {
	plain, balanced := overlapping(t, ""), overlapping(t, "balance=true")
	recall, first := values(signal(t, plain, "class_recall")), plain.Metrics()[0]
	if first.Name != "test_balanced_accuracy" || first.Value != (recall[0]+recall[1])/2 || plain.Status().Score.Value != first.Value {
		t.Errorf("the first metric is %v, with the recalls %v", first, recall)
	}
	if better := signal(t, balanced, "class_recall").At(1); better < recall[1]+0.2 {
		t.Errorf("balancing takes the rare class from %g to %g", recall[1], better)
	}
	if warning := plain.Status().Warning; warning != "" {
		t.Errorf("classes that only overlap give the warning %q", warning)
	}
}

func TestWrongAnswersAreLessConfident(t *testing.T) {
	m := trained(t, setupOf(t, "digits.csv", digits+" epochs=3"))
	labels, answers := predicted(t, m, "label"), predicted(t, m, "prediction")
	sums, rows := map[bool]float64{}, map[bool]float64{}
	for row, confidence := range predicted(t, m, "confidence") {
		sums[labels[row] == answers[row]] += confidence
		rows[labels[row] == answers[row]]++
	}
	if right, wrong := sums[true]/rows[true], sums[false]/rows[false]; !(wrong < right-0.1) {
		t.Errorf("right answers have %g, and wrong ones %g", right, wrong)
	}
}

// TestAStreamAnswersBeforeItLearns has labels that nothing predicts, and that learning within a sample would still get right.
func TestAStreamAnswersBeforeItLearns(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	line := func(int) string { return fmt.Sprintf("%.2f,%d", random.Float64(), random.IntN(2)) }
	m := trained(t, setupWith(t, "stream=true split=none", "x,kind", 400, line))
	score, wrong := m.Metrics()[0].Value, signal(t, m, "wrong_answers").At(0)
	if score > 0.6 || wrong > 100 || m.Count(samact.SampleLevel) != 400 {
		t.Errorf("the stream scores %g, with %g wrong answers while learning", score, wrong)
	}
}
