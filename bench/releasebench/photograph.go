package releasebench

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/bench/synth"
)

const (
	photographWidth, photographHeight = 4000, 3000
	photographMs                      = 100 // a tenth of the preset's run
	smallSide, smallMs                = 256, 1000
	neuronTicks                       = 5.75 * 2 // for each pixel and millisecond, with one level
)

var photographFile = sync.OnceValues(func() (string, error) {
	folder, err := measure.Scratch()
	if err != nil {
		return "", err
	}
	file, err := synth.Encode(synth.Photograph(photographWidth, photographHeight, 0), "jpg")
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, "photograph.jpg")
	return path, os.WriteFile(path, file, 0o666)
})

func haar(program string, side, ms int, options ...string) measure.Command {
	return measure.Run(program, append(options, "snnfwt/haar", "--set", fmt.Sprint("size=", side), "--set", fmt.Sprint("ms=", ms))...)
}

func photograph(program string) (times, error) {
	path, err := photographFile()
	if err != nil {
		return times{}, err
	}
	return timed(haar(program, 0, photographMs, "--data", path))
}

func photographStepping(program string) (r reading, err error) {
	large, err := photograph(program)
	if err != nil {
		return r, err
	}
	small, err := timed(haar(program, smallSide, smallMs))
	r.work.stepping = large.stepping / (photographWidth * photographHeight * photographMs * neuronTicks)
	r.base.stepping = small.stepping / (smallSide * smallSide * smallMs * neuronTicks)
	return r, err
}

func photographRest(program string) (reading, error) {
	large, err := photograph(program)
	return reading{work: times{whole: large.whole - large.stepping}}, err
}
