package leabra

import (
	"fmt"
	"math"
	"strings"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
)

// This file reads the columns that say how a pattern is presented.

// rowNote is what those columns say of one pattern.
type rowNote struct {
	list      int // an index into the set's listNames
	group     string
	frequency int  // trials in an epoch
	cycles    int  // of the minus phase, or 0 to leave it to the parameters
	resting   bool // nothing is learned from it
}

// The roles of those columns, as saved runs record them.
const (
	listColumn      = "list"
	groupColumn     = "group"
	frequencyColumn = "frequency"
	cyclesColumn    = "cycles"
	learnColumn     = "learn"
)

// protocolRoles gives the role of each heading, as table.Key writes it.
var protocolRoles = map[string]string{
	"list": listColumn, "group": groupColumn, "freq": frequencyColumn, "frequency": frequencyColumn,
	"cycles": cyclesColumn, "maxcycles": cyclesColumn, "learn": learnColumn,
}

// protocolEffects tells the user of the columns that change a run without any parameter asking for it.
var protocolEffects = map[string]string{
	frequencyColumn: "says how often each pattern comes in an epoch",
	cyclesColumn:    "gives the length of each pattern's minus phase",
	learnColumn:     "says which patterns are learned from",
}

const (
	mostFrequent = 1000
	mostTrials   = 1 << 24 // in an epoch, through frequencies
)

// readNotes appends a note for each row. Without a List column, the rows make one list, named after the file.
func (s *patterns) readNotes(t *table.Table, columns map[string]int, sequences bool) error {
	if _, grouped := columns[groupColumn]; sequences && !grouped {
		return fmt.Errorf("%s has no Group column, which sequences = true needs: give the rows of a sequence the same group", t.Name())
	}
	lists, trials := map[string]int{}, 0
	for list, name := range s.listNames {
		lists[strings.ToLower(name)] = list
	}
	for row := range t.Rows() {
		var refusal error
		word := func(role, otherwise string) string {
			if at, given := columns[role]; given {
				return text.Plain(t.Cell(row, at))
			}
			return otherwise
		}
		whole := func(role string, otherwise, most int) int {
			at, given := columns[role]
			if !given {
				return otherwise
			}
			v, err := t.Number(row, at)
			if err != nil || v != math.Trunc(v) || v < 0 || v > float64(most) {
				refusal = t.Errorf(row, at, "the %s column takes whole numbers from 0 to %d: correct it, or leave it out with --ignore",
					role, most)
			}
			return int(v)
		}
		name := word(listColumn, stem(t.Name()))
		if at, given := columns[listColumn]; given && name == "" {
			return t.Errorf(row, at, "the pattern has no list: name one in every row, or leave the column out with --ignore")
		}
		key := strings.ToLower(name) // as the lists parameter matches them
		if _, met := lists[key]; !met {
			lists[key] = len(s.listNames)
			s.listNames = append(s.listNames, name)
		}
		note := rowNote{
			list: lists[key], group: word(groupColumn, ""), frequency: whole(frequencyColumn, 1, mostFrequent),
			cycles: whole(cyclesColumn, 0, mostCycles), resting: whole(learnColumn, 1, 1) == 0,
		}
		if refusal != nil {
			return refusal
		}
		trials += note.frequency
		if trials > max(mostTrials, t.Rows()) {
			return fmt.Errorf("%s: the frequencies add up to over %d trials in an epoch: scale them down", t.Name(), mostTrials)
		}
		s.notes = append(s.notes, note)
	}
	s.sequences = sequences
	return nil
}

func (s *patterns) note(row int) rowNote {
	if s.notes == nil {
		return rowNote{frequency: 1}
	}
	return s.notes[row]
}

// continues reports whether a row belongs to the same sequence as the one before it.
func (s *patterns) continues(row int) bool {
	return s.sequences && row > 0 && row < len(s.notes) && s.notes[row].group == s.notes[row-1].group &&
		s.notes[row].list == s.notes[row-1].list
}

// sequenceEnd returns the row after the last of a row's sequence.
func (s *patterns) sequenceEnd(row int) int {
	end := row + 1
	for s.continues(end) {
		end++
	}
	return end
}

// endings returns a set with the last pattern of each sequence, under the sequence's name. That is the one that a test scores.
func (s *patterns) endings() *patterns {
	if !s.sequences {
		return s
	}
	var firsts, lasts []int
	for first := 0; first < len(s.names); first = s.sequenceEnd(first) {
		firsts, lasts = append(firsts, first), append(lasts, s.sequenceEnd(first)-1)
	}
	ends := s.subset(lasts)
	ends.whole, ends.firsts = s, firsts
	for row, note := range ends.notes {
		ends.names[row] = note.group
	}
	return ends
}
