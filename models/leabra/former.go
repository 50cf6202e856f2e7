package leabra

import (
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// This file holds what earlier editions chose. Saved runs rely on it, so nothing in it changes.

func formerDefaults(setup *sim.Setup) []sim.Setting {
	defaults := `
		variant=classic output=rate task=random patterns=25 epochs=100 stop_after=2
		eta=0.01 hebb=0.01 correction=0.4 biases=true feedback=1
		contrast_gain=6 contrast_offset=1.25 weight_low=0.25 weight_high=0.75
		theta=0.25 gain=600 sigma=0.005 rest=0.15 Ee=1 El=0.15 Ei=0.15 gbar_e=1 gbar_l=0.1 gbar_i=1
		dt_vm=0.2 dt_net=0.7 noise=0 ceiling=0.95 send_threshold=0.1 send_delta=0.005
		accommodation=false fatigue_rate=0.01 fatigue_gain=0.5
		settle=0.005 min_cycles=15 max_cycles=60 minus_cycles=200 plus_cycles=200
		*.role=auto *.k=0 *.kwta=auto *.q=auto *.k_from_target=false *.inhibition=1.8 *.inhibit_by=group *.clamp=hard *.soft_gain=0.5
		*.links=all *.start=mirrored *.abs=1 *.rel=1 *.learn=true`
	if strings.EqualFold(setup.Given("variant"), "modern") {
		defaults += `
			eta=0.04 mu=0.9 normalise=true contrast_offset=1 feedback=0.2
			theta=0.5 rest=0.4 El=0.3 Ei=0.25 dt_vm=0.3030303 dt_net=0.71428573 gain=100 minus_cycles=75 plus_cycles=25`
	}
	return sim.ParseSettings(defaults)
}
