package core_test

import (
	"fmt"
	"log"

	"github.com/synaptick/synaptick/models/samact/core"
)

// Two neurons learn which of two input lines is active.
func Example() {
	const ticks = 16
	profile := core.DefaultProfile()
	step := core.Surrogate{Beta: 2}
	net, err := core.Build(core.Settings{
		Profile: profile, Inputs: 2, Ticks: ticks, Eta: 5, Iota: 5,
		Layers: []core.LayerSettings{{Neurons: 2, A: 3, P: profile.One() * 3 / 4, Grad: step, Teach: step}},
	})
	if err != nil {
		log.Fatal(err)
	}
	for sample := range 40 {
		line := core.Steady(sample%2, ticks)
		if err := net.Present(line, line); err != nil {
			log.Fatal(err)
		}
		net.Play(0, ticks)
	}
	reader := net.NewReader()
	reader.Reset()
	fmt.Println(reader.Answer(core.Steady(0, ticks)))
	fmt.Println(reader.Answer(core.Steady(1, ticks)))
	fmt.Println(net.Present(core.Steady(2, ticks), nil))
	// Output:
	// [16 0]
	// [0 16]
	// input trains: line = 2: give 0 to 1
}
