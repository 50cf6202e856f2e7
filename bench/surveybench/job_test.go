package surveybench

import (
	"fmt"
	"strings"
	"testing"
)

func TestASeedDrawsTheSameCasesAndAnotherOthers(t *testing.T) {
	first := fmt.Sprint(draw(1, 50))
	if first != fmt.Sprint(draw(1, 200)[:50]) {
		t.Error("seed 1 drew other cases the second time")
	}
	if first == fmt.Sprint(draw(2, 50)) {
		t.Error("seeds 1 and 2 drew the same cases")
	}
}

func TestTwoHundredCasesReachEveryFamilyAndWay(t *testing.T) {
	seen := map[string]bool{}
	for _, j := range draw(3, 200) {
		seen[j.family.name] = true
		seen[j.way.name] = true
		if j.size < j.family.least || j.size >= j.family.most {
			t.Errorf("%v lies outside its family's sizes", j)
		}
		typed := typed(&lab{folder: "inputs"}, j)
		for _, unfilled := range []string{"{", "SIZE", "DATA", "OUT", "HALF", "CELL"} {
			if strings.Contains(typed, unfilled) {
				t.Errorf("%s is left in %.300s", unfilled, typed)
			}
		}
	}
	for _, f := range families {
		for _, name := range []string{f.name, f.ways[len(f.ways)-1].name} {
			if !seen[name] {
				t.Errorf("no case has %s", name)
			}
		}
	}
}
