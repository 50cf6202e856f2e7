package samact_test

import (
	"strings"
	"testing"

	"github.com/synaptick/synaptick/models/samact"
)

func TestAGeneralSettingThatLosesIsNoted(t *testing.T) {
	for settings, want := range map[string]string{
		"teach=step(0,2,0) gamma=3":    "gamma = 3 does not reach teach, which stays step(0,2,0)",
		"l2.grad=step(0,1,0) beta=4":   "beta = 4 does not reach l2.grad",
		"l1.A=2 A=4":                   "A = 4 does not reach l1.A, which stays 2",
		"gamma=3 teach=step(0,2,0)":    "",
		"teach=step(0,2,3) gamma=3":    "",
		"teach=linear(0) gamma=3":      "",
		"teach=step gamma=3":           "",
		"l1.A=2 A=4 A=2":               "",
		"gamma=1 grad=step(0,2,3) A=4": "",
	} {
		m, err := samact.New(setupOf(t, "iris.csv", settings))
		if err != nil {
			t.Fatal(err)
		}
		notes := strings.Join(m.Describe().Notes, "\n")
		if !strings.Contains(notes, want) || want == "" && strings.Contains(notes, "does not reach") {
			t.Errorf("%s: want %q in\n%s", settings, want, notes)
		}
	}
}
