package relay

import (
	"fmt"
	"strings"
	"testing"
)

func TestAWorkersPanicReachesTheWaiter(t *testing.T) {
	var p Panic
	ended := make(chan bool)
	go func() { ended <- p.Guard(func() { panic("broken") }) }()
	if <-ended {
		t.Error("the work was said to have ended well")
	}
	defer func() {
		if raised := fmt.Sprint(recover()); !strings.HasPrefix(raised, "broken") {
			t.Error(raised)
		}
	}()
	p.Raise()
}
