package session

import (
	"errors"
	"fmt"

	"github.com/synaptick/synaptick/sim"
)

// Feed runs one tick on a stimulus from outside. The stimulus joins the log of edits, so the tick replays and is saved.
// It returns the hit if a breakpoint stopped it. After an error the run is as it was.
func (s *Session) Feed(stimulus string) (*Hit, error) {
	if s.live.model.Outcome() != sim.Going {
		return nil, fmt.Errorf("the run takes no more ticks: it is %s", s.Report(nil))
	}
	if err := s.edit(sim.Edit{Name: sim.FeedName, Value: stimulus}); err != nil {
		return nil, err
	}
	return s.Step(1, s.description.Tick)
}

// feed returns the stimulus in its shortest form.
func (p *player) feed(stimulus string) (string, error) {
	feeder, ok := p.model.(sim.Feeder)
	if !ok {
		return "", errors.New("this model takes its input only from its data: move it with step, and write its signals with set")
	}
	if at := p.model.Position(); at.Sub > 0 {
		return "", fmt.Errorf("tick %d has begun, and has its input: finish it with step before the next feed", at.Tick)
	}
	return feeder.Feed(stimulus)
}
