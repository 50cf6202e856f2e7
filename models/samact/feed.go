package samact

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

var _ sim.Feeder = (*Model)(nil)

// feeding is the latest stimulus from outside. Its spikes are never changed, so copies of a model share them.
type feeding struct {
	core.Stimulus
	ticks int64 // those that are complete once it has been used; 0 if there is none
}

var spikeWords = regexp.MustCompile(`\[[^\]]*\]|\S+`)

// Feed gives the next tick its input spikes, and its teacher's. Without a teacher the tick does not learn.
func (m *Model) Feed(stimulus string) (string, error) {
	words := spikeWords.FindAllString(stimulus, -1)
	if len(words) < 1 || len(words) > 2 {
		return "", errors.New("give the input spikes and then the teacher's, as in feed 0x2 0x1, " +
			"or only the input for a tick with learning off")
	}
	fed := m.silence()
	fed.Frozen = len(words) == 1
	for i, word := range words {
		name := "input"
		lines := m.data.inputs
		spikes := fed.Input
		if i == 1 {
			name = "teacher"
			lines = m.layers[m.last()].neurons
			spikes = fed.Teacher
		}
		bits, err := parseSpikes(word, lines)
		if err != nil {
			return "", fmt.Errorf("the %s %.40q %w", name, word, err)
		}
		for line := range bits.BitLen() {
			spikes.Set(line, bits.Bit(line) == 1)
		}
		words[i] = "0x" + bits.Text(16)
	}
	m.fed = feeding{fed, m.Position().Tick + 1}
	return strings.Join(words, " "), nil
}

func (m *Model) silence() core.Stimulus {
	return core.Stimulus{Input: core.NewSpikes(m.data.inputs), Teacher: core.NewSpikes(m.layers[m.last()].neurons)}
}

// parseSpikes reads a word with line 0 in bit 0, or a list that starts with line 0.
func parseSpikes(word string, lines int) (*big.Int, error) {
	if list, found := strings.CutPrefix(word, "["); found && strings.HasSuffix(list, "]") {
		return parseSpikeList(strings.TrimSuffix(list, "]"), lines)
	}
	bits, ok := new(big.Int).SetString(word, 0)
	if !ok || !sim.IsPattern(word) && word != "0" && word != "1" { // 10 could be decimal, binary or a list
		return nil, errors.New("is not spikes: write a word with line 0 in bit 0, such as 0x6 or 0b110, or a list such as [0,1,1]")
	}
	if bits.BitLen() > lines {
		return nil, fmt.Errorf("has a spike on line %d, and the last line is %d", bits.BitLen()-1, lines-1)
	}
	return bits, nil
}

func parseSpikeList(list string, lines int) (*big.Int, error) {
	spikes := strings.Fields(strings.ReplaceAll(list, ",", " "))
	if len(spikes) != lines {
		return nil, fmt.Errorf("has %d values: give %d, one for each line", len(spikes), lines)
	}
	bits := new(big.Int)
	for line, spike := range spikes {
		if spike != "0" && spike != "1" {
			return nil, fmt.Errorf("has %.20q on line %d: give 0 or 1", spike, line)
		}
		bits.SetBit(bits, line, uint(spike[0]-'0'))
	}
	return bits, nil
}

// isFed reports whether a tick has the latest stimulus from outside.
func (m *Model) isFed(tick int64) bool { return m.fed.ticks == tick+1 }

// stimulus returns that of the tick that is about to begin. The next call overwrites its spikes.
func (m *Model) stimulus() core.Stimulus {
	s := m.net.StimulusAt(m.t)
	if m.isFed(m.Position().Tick) {
		copy(s.Input, m.fed.Input)
		copy(s.Teacher, m.fed.Teacher)
		s.Frozen = m.fed.Frozen
	}
	return s
}

func (m *Model) fedState(c *sim.Codec) {
	fed := m.fed
	if c.Reading() || fed.ticks == 0 {
		fed.Stimulus = m.silence()
	}
	sim.Bounded(c, "fed_ticks", &fed.ticks, 0, m.Position().Tick+1)
	sim.Array(c, "fed_input", fed.Input)
	sim.Array(c, "fed_teacher", fed.Teacher)
	sim.Field(c, "fed_frozen", &fed.Frozen)
	if c.Reading() {
		fit := fed.Input.Within(m.data.inputs) && fed.Teacher.Within(m.layers[m.last()].neurons)
		c.Require(fit, "a spike was fed to a line that the network lacks")
		m.fed = fed
	}
}
