package classbench

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestAnAnswerIsFoundOfWhichOnlySomeLettersWereSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var r recording
		r.add([]byte("regrets!"))
		pressed := time.Now()
		for _, sent := range []string{"\x1b[2;1Htick 5", "\x1b[1;4Hist\x1b[1;7Hers:", "\x1b[1;1HFinished"} {
			time.Sleep(time.Second)
			r.add([]byte(sent))
		}
		if shown, found := r.firstShows("registers:", pressed); !found || shown.Sub(pressed) != 2*time.Second {
			t.Errorf("it was found (%v) after %v", found, shown.Sub(pressed))
		}
		if _, found := r.firstShows("forks the", pressed); found {
			t.Error("an answer that never came was found")
		}
	})
}
