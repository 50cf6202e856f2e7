package leabra

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

// This file decides which pattern each trial shows.

type ordering int

const (
	shuffled ordering = iota
	listed
)

// listSet has a bit for each list of patterns.
type listSet uint64

const (
	everyList = ^listSet(0)
	mostLists = 64
)

func (s listSet) has(list int) bool { return s == everyList || s>>list&1 == 1 }

// period is one entry of the lists parameter: what to train on, and for at most how many epochs.
type period struct {
	lists  listSet
	epochs int64 // or 0 for no limit of its own
}

// schedule is how far the run has come through its patterns.
type schedule struct {
	epochsEnded  int64
	inEpoch      int64   // trials completed in the present epoch, or in the one that has just ended
	cursor       int     // the first place of order that this epoch has not reached
	showing      listSet // in this epoch
	period       int     // an index into the plan
	periodEpochs int64   // begun in this period

	epochLength int64 // derived from showing
}

// parsePlan reads entries such as "AB", "AB:50" and "A+B:30".
func (m *model) parsePlan() error {
	var plan []period
	for _, entry := range m.listPlan {
		var p period
		names, limit, limited := strings.Cut(entry, ":")
		if limited {
			if err := sim.Int(&p.epochs, 1, mostEpochs).Set(strings.TrimSpace(limit)); err != nil {
				return fmt.Errorf("lists: the epochs in %.80q: %w", entry, err)
			}
		}
		for name := range strings.SplitSeq(names, "+") {
			name = strings.TrimSpace(name)
			list := slices.IndexFunc(m.train.listNames, func(known string) bool { return strings.EqualFold(known, name) })
			if list < 0 {
				return text.Unknown("list", name, m.train.listNames)
			}
			if list >= mostLists {
				return fmt.Errorf("lists can name only the first %d lists, and %s comes later", mostLists, name)
			}
			p.lists |= 1 << list
		}
		if m.lengthOf(p.lists) == 0 {
			return fmt.Errorf("lists: %.80q has no pattern with a frequency above 0", entry)
		}
		plan = append(plan, p)
	}
	if plan == nil {
		plan = []period{{lists: everyList}}
	}
	m.plan = plan
	return nil
}

// replan follows an edit of the lists. The new plan starts with the next epoch.
func (m *model) replan() error {
	m.period = 0
	m.periodEpochs = 0
	m.cleanEpochs = 0
	err := m.parsePlan()
	if err == nil && m.tick == 0 {
		m.show(m.plan[0].lists)
	}
	return err
}

// firstOrder lists each pattern, or the first of each sequence, as often as its frequency says.
func (s *patterns) firstOrder() (order []int32) {
	for row := range s.names {
		for n := 0; n < s.note(row).frequency && !s.continues(row); n++ {
			order = append(order, int32(row))
		}
	}
	return order
}

func (m *model) startSchedule() error {
	m.order = m.train.firstOrder()
	if len(m.order) == 0 {
		return errors.New("every pattern has the frequency 0, so an epoch would be empty")
	}
	if err := m.replan(); err != nil {
		return err
	}
	var unused []string
	for list, name := range m.train.listNames {
		if !slices.ContainsFunc(m.plan, func(p period) bool { return p.lists.has(list) }) {
			unused = append(unused, name)
		}
	}
	if unused != nil {
		m.notes = append(m.notes, fmt.Sprintf("not trained on, because lists leaves them out: %.200s", strings.Join(unused, ", ")))
	}
	return nil
}

func (m *model) show(lists listSet) {
	m.showing = lists
	m.epochLength = m.lengthOf(lists)
}

// lengthOf returns the number of trials in an epoch of some lists.
func (m *model) lengthOf(lists listSet) (trials int64) {
	for _, first := range m.order {
		if row := int(first); lists.has(m.train.note(row).list) {
			trials += int64(m.train.sequenceEnd(row) - row)
		}
	}
	return trials
}

func (m *model) betweenEpochs() bool {
	return m.stage == betweenTrials && (m.inEpoch == 0 || m.inEpoch == m.epochLength)
}

func (m *model) startEpoch() {
	m.inEpoch, m.cursor = 0, 0
	m.periodEpochs++
	if lists := m.plan[m.period].lists; lists != m.showing {
		m.show(lists)
	}
	if m.ordering == listed {
		slices.Sort(m.order)
	} else {
		splitmix.Shuffle(&m.random, m.order)
	}
}

// nextRow returns the pattern for the trial that is about to start.
func (m *model) nextRow() int {
	if m.betweenEpochs() {
		m.startEpoch()
	} else if m.train.continues(m.row + 1) {
		return m.row + 1
	}
	for m.cursor < len(m.order) {
		row := int(m.order[m.cursor])
		m.cursor++
		if m.showing.has(m.train.note(row).list) {
			return row
		}
	}
	return m.row // only a damaged state runs out
}

func (m *model) learned() bool { return m.stopAfter > 0 && m.cleanEpochs >= int64(m.stopAfter) }

func (m *model) periodSpent() bool {
	limit := m.plan[m.period].epochs
	return limit > 0 && m.periodEpochs >= limit
}

func (m *model) lastPeriod() bool { return m.period == len(m.plan)-1 }

// followPlan goes on to the next period, once an epoch has ended this one.
func (m *model) followPlan() {
	if !m.lastPeriod() && (m.learned() || m.periodSpent()) {
		m.period++
		m.periodEpochs = 0
		m.cleanEpochs = 0
	}
}

// lastEpoch returns the epoch after which the run ends at the latest.
func (m *model) lastEpoch() int64 {
	last := m.epochsEnded - m.periodEpochs + int64(flag(!m.betweenEpochs()))
	for _, p := range m.plan[m.period:] {
		if p.epochs == 0 {
			return int64(m.epochs)
		}
		last += p.epochs
	}
	return min(last, int64(m.epochs))
}

// listsShown names the lists of this epoch, unless it has them all for want of a plan.
func (m *model) listsShown() string {
	var names []string
	for list, name := range m.train.listNames {
		if m.showing != everyList && m.showing.has(list) {
			names = append(names, name)
		}
	}
	return strings.Join(names, "+")
}
