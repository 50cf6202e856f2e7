package tui

import (
	"flag"
	"runtime/debug"
	"testing"
)

// The tests make many frames and keep few, so the collector runs less often for them. Benchmarks keep the app's own setting.
func TestMain(m *testing.M) {
	flag.Parse()
	if flag.Lookup("test.bench").Value.String() == "" {
		debug.SetGCPercent(400)
	}
	m.Run()
}
