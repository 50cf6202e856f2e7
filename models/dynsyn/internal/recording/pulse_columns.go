package recording

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

// timing says how a table gives the times of its pulses. The column is the first of columns.Pair.
type timing string

const (
	byTime     timing = ""          // each row is a pulse, at its time
	byInterval timing = "intervals" // each row is a pulse, that long after the one above
	byNumber   timing = "numbers"   // each row is a pulse, with its number and its train's interval or frequency
	byPair     timing = "pairs"     // each row is the second pulse of a pair at that interval
	byRow      timing = "rows"      // each row is a train at that interval or frequency, with a column for each pulse
	byHeading  timing = "headings"  // each row is a train, and the columns are named for their times
)

var (
	intervalNames   = text.Pattern(`(^| )(isi|ipi|intervals?|delta t|δt|dt|delay)( |$)`)
	frequencyNames  = text.Pattern(`^(stim |stimulus |stimulation )?(freq|frequency|rate|hz|f hz)( |$)`)
	protocolSpacing = text.Pattern(`(^| )(isi|ipi|interval|freq|frequency)( |$)`)
	longUnits       = text.Pattern(` (min|mins|minutes|h|hours)$`)
	numberNames     = text.Pattern(`^(pulse|stim|stimulus|spike) ?(number|no|nr|num|index|#)?$|^n$`)
	ratioNames      = text.Pattern(`(^| )(pp[rfd]|ratio|[a-z]+ ?2 [a-z]+ ?1)( |$|\d|%)`)
	meanNames       = text.Pattern(`^(mean|average|avg|peak)( |$)`)
	measurement     = text.Pattern(`^(\d*[.,]?\d+) ?(hz|s|ms)?$`)
)

// pulseColumns finds the time and the amplitude, and the columns that tell trains apart.
func (rd *Reader) pulseColumns(s *sheet) (found columns, err error) {
	roles := [2]role{{param: "time", given: rd.Time, usual: timeNames()}, rd.labelRole(role{usual: amplitudeNames()})}
	found.Time = Absent
	if rd.Setup.Before(2) {
		found.Pair, err = s.takePair(roles, func() error { return rd.takeFormerTrains(s, &found) })
		return found, err
	}
	if err := rd.takeDesign(s, &found, &roles); err != nil {
		return found, err
	}
	spaced := rd.takeTiming(s, &found, &roles)
	if found.Pair, err = s.takePair(roles, func() error { return nil }); err != nil {
		return found, err
	}
	if found.Timing == byTime {
		found.Timing = s.timingOf(found, spaced)
	}
	if found.Timing == byNumber && found.Across != acrossFrequencies && !slices.Contains(found.Trains, found.Pair[0]) {
		found.Trains = append(found.Trains, found.Pair[0])
	}
	return found, s.checkPairs(found)
}

// takeDesign takes what the user named, and then the columns of groups, repeated responses and weights.
func (rd *Reader) takeDesign(s *sheet, found *columns, roles *[2]role) (err error) {
	for i := range roles {
		if roles[i].chosen, err = s.takeListed(roles[i]); err != nil {
			return err
		}
	}
	if len(roles[0].chosen) > 1 {
		return fmt.Errorf("%s: one synapse has one %s: for several inputs, use dynsyn/network", s.Name(), roles[0].param)
	}
	if err := rd.takeGroups(s, found); err != nil {
		return err
	}
	if rd.Content == OfPulses && roles[0].open() {
		s.take(slices.DeleteFunc(s.named(timeNames()), func(col int) bool { return !s.timesTrains(col) })...)
	}
	label := &roles[1]
	ratios := slices.DeleteFunc(s.named(ratioNames()), s.holdsErrors)
	if label.open() && len(ratios) == 1 && rd.Content == OfPulses && len(s.named(timeNames())) == 0 && !s.holdsLongTrains() {
		label.chosen = s.take(ratios...)
	}
	if label.open() {
		label.chosen = s.takeFamily(label.usual, rd.spareColumns(s, roles) > 0)
	}
	s.noteResponses(found, label.chosen)
	return rd.takeWeights(s, found, rd.spareColumns(s, roles) > 0)
}

// holdsLongTrains reports whether there is a column for each of three or more pulses, which say more than their first ratio does.
func (s *sheet) holdsLongTrains() bool {
	family := s.family()
	if len(family) < 3 {
		return false
	}
	stem, _ := s.stem(family[0])
	return pulseStems().MatchString(stem)
}

// spareColumns counts the columns of numbers beyond those that the two roles still need, whatever their names.
func (rd *Reader) spareColumns(s *sheet, roles *[2]role) int {
	spare := len(s.free(func(col int) bool { return s.numeric(col) || s.givesSpacing(col) && unitOf(s.Cell(0, col)) != "" }))
	if rd.Content != OfPulses {
		spare -= len(s.named(timeNames()))
	}
	for _, r := range roles {
		if r.open() {
			spare--
		}
	}
	return spare
}

// takeTiming finds what gives the pulses' times, and reports whether that is an interval or a frequency.
func (rd *Reader) takeTiming(s *sheet, found *columns, roles *[2]role) (spaced bool) {
	clock, label := &roles[0], &roles[1]
	if label.open() && len(s.named(label.usual)) == 0 && len(s.named(meanNames())) == 1 {
		label.chosen = s.take(s.named(meanNames())...)
	}
	if words := s.free(func(col int) bool { return !s.numeric(col) }); len(found.Trains) == len(found.Cells) && len(words) == 1 {
		if !s.givesSpacing(words[0]) {
			found.Trains = append(found.Trains, s.take(words...)...)
		}
	}
	if times := s.named(timeNames()); clock.open() && len(times) == 1 {
		clock.chosen = s.take(times...)
	}
	if clock.open() {
		clock.chosen = s.takeFirst(s.free(s.givesSpacing))
	}
	found.Pulse = s.takeFirst(slices.DeleteFunc(s.named(numberNames()), func(col int) bool { return !s.countsUp(col) }))
	if clock.chosen != nil {
		spaced = s.givesSpacing(clock.chosen[0])
		if !spaced {
			found.Trains = append(found.Trains, s.take(s.named(frequencyNames())...)...)
		}
		return spaced
	}
	rate := slices.IndexFunc(found.Trains, func(col int) bool { return unitOf(s.Cell(0, col)) != "" })
	switch headed := len(label.chosen) > 1; {
	case headed && found.Pulse != nil && unitOf(s.ColumnName(label.chosen[0])) != "":
		clock.chosen = found.Pulse
		found.Timing, found.Across = byNumber, acrossFrequencies
	case headed && found.Pulse == nil && isZero(s.ColumnName(label.chosen[0])):
		clock.chosen = label.chosen
		found.Timing, found.Across = byHeading, acrossPulses
	case rate >= 0 && (headed || found.Pulse != nil):
		clock.chosen = found.Trains[rate : rate+1]
		return true
	case found.Pulse != nil && (len(s.free(s.numeric)) == 0 || label.open() && len(s.free(s.numeric)) == 1):
		clock.chosen, found.Pulse = found.Pulse, nil // time is counted in pulses
	}
	return false
}

// timesTrains reports whether a column of times says when in the experiment each train was given, and not when each pulse was:
// another column gives the pulses' spacing, and the time never moves by anything near that.
func (s *sheet) timesTrains(col int) bool {
	const far = 3
	spacings := s.named(protocolSpacing())
	if len(spacings) != 1 {
		return false
	}
	if !s.numeric(col) || longUnits().MatchString(s.words(col)) {
		return true
	}
	times, timesErr := s.Numbers(col)
	intervals, err := s.Numbers(spacings[0])
	timeFactor, timeUnit := s.timeUnit(col)
	factor, unit := s.timeUnit(spacings[0])
	frequency := frequencyNames().MatchString(s.words(spacings[0]))
	if timesErr != nil || err != nil || timeUnit == "" || unit == "" && !frequency {
		return false
	}
	for row := 1; row < len(times); row++ {
		interval := intervals[row] * factor
		if frequency {
			interval = 1 / intervals[row]
		}
		if step := (times[row] - times[row-1]) * timeFactor; step > 0 && step < far*interval {
			return false
		}
	}
	return true
}

func (s *sheet) givesSpacing(col int) bool {
	return intervalNames().MatchString(s.words(col)) || frequencyNames().MatchString(s.words(col))
}

// timingOf tells the layouts apart, once the columns are known.
func (s *sheet) timingOf(found columns, spaced bool) timing {
	clock := found.Pair[0]
	stem := ""
	if found.Pair[1] != Absent {
		stem, _ = s.stem(found.Pair[1])
	}
	switch ratios := s.holdsRatios(found); {
	case !spaced && ratios && !s.blank(0, clock) && found.Pulse == nil:
		return byPair
	case !spaced:
		return byTime
	case !ratios && s.startsBlank(found):
		return byInterval
	case found.Pulse != nil:
		return byNumber
	case found.Responses != nil && !ratios && (pulseStems().MatchString(stem) || strings.HasPrefix(s.words(found.Pair[1]), "first")):
		return byRow
	}
	return byPair
}

// startsBlank reports whether the first pulse of each train has no interval, as when each is the time since the last.
func (s *sheet) startsBlank(found columns) bool {
	clock := found.Pair[0]
	for _, col := range found.Pulse {
		for row := range s.Rows() {
			if s.blank(row, clock) != (s.Cell(row, col) == s.Cell(0, col)) {
				return false
			}
		}
	}
	return s.blank(0, clock) && intervalNames().MatchString(s.words(clock)) && found.Responses == nil
}

func (s *sheet) holdsRatios(found columns) bool {
	return found.Pair[1] != Absent && ratioNames().MatchString(s.words(found.Pair[1]))
}

// checkPairs refuses rows that may as well be the pulses of a train as repeated pairs.
func (s *sheet) checkPairs(found columns) error {
	clock := found.Pair[0]
	if found.Timing != byPair || s.holdsRatios(found) || found.Pair[1] == Absent {
		return nil
	}
	for row := 1; row < s.Rows(); row++ {
		same := func(col int) bool { return s.Cell(row, col) == s.Cell(row-1, col) }
		if same(clock) && !slices.ContainsFunc(found.Trains, func(col int) bool { return !same(col) }) {
			return s.Errorf(row, clock,
				"the same as the row above, so it is not clear whether the rows are pairs or the pulses of a train: "+
					"for pairs, give their ratio in a column named ppr; for trains, number the pulses in a column named pulse")
		}
	}
	return nil
}

// measured reads a number with an optional unit, such as "20 Hz" or "50ms".
func measured(text string) (value float64, unit string, ok bool) {
	parts := measurement().FindStringSubmatch(strings.ToLower(strings.ReplaceAll(text, "_", " ")))
	if parts == nil {
		return 0, "", false
	}
	value, err := strconv.ParseFloat(strings.Replace(parts[1], ",", ".", 1), 64)
	return value, parts[2], err == nil
}

func unitOf(text string) string {
	_, unit, _ := measured(text)
	return unit
}

func isZero(text string) bool {
	value, _, ok := measured(text)
	return ok && value == 0
}
