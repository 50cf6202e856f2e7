package clue

import (
	"iter"
	"slices"
)

// candidates yields each twist of the equations that lead to a wrong value through nothing that the dump shows.
func (ev *evidence) candidates(lead *witness) iter.Seq[*candidate] {
	var reads [slots][]slot
	for s := range slots {
		reads[s] = slices.DeleteFunc(ev.reads(&ev.equations, s), func(read slot) bool { return !ev.hidden[read] })
	}
	leading := []slot{lead.slot}
	for n := 0; n < len(leading); n++ {
		for _, s := range reads[leading[n]] {
			if !slices.Contains(leading, s) {
				leading = append(leading, s)
			}
		}
	}
	return func(yield func(*candidate) bool) {
		for _, s := range leading {
			for _, at := range ev.equations.sites(s) {
				for _, everywhere := range []bool{false, true} {
					altered, places := ev.reach(at, everywhere, &reads)
					if everywhere && places == 1 {
						continue
					}
					for _, t := range twistsAt(at, &ev.steps[0].settings, lead) {
						if !yield(ev.candidateOf(at, t, everywhere, altered)) {
							return
						}
					}
				}
			}
		}
	}
}

// reach returns the equations whose values a twist of a site may alter, and counts the places where it is made.
func (ev *evidence) reach(at site, everywhere bool, hiddenReads *[slots][]slot) (altered [slots]bool, places int) {
	for s := range slots {
		for _, other := range ev.equations.sites(s) {
			if other.term == at.term && (everywhere || s == at.slot) {
				altered[s] = true
				places++
			}
		}
	}
	for range slots {
		for s, reads := range hiddenReads {
			altered[s] = altered[s] || slices.ContainsFunc(reads, func(read slot) bool { return altered[read] })
		}
	}
	return altered, places
}

func (ev *evidence) candidateOf(at site, t twist, everywhere bool, altered [slots]bool) *candidate {
	m := &machine{Window: ev.Window, equations: ev.equations, altered: altered}
	m.equations[at.slot] = m.equations[at.slot].replaced(at.term, t.term, at.path)
	for s, e := range ev.equations {
		if everywhere && e != nil {
			m.equations[s] = e.replaced(at.term, t.term, nil)
		}
	}
	if everywhere {
		t.cost += likely / 10
	}
	return &candidate{site: at, twist: t, everywhere: everywhere, machine: m}
}
