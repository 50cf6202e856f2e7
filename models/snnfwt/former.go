package snnfwt

import "github.com/synaptick/synaptick/sim"

// This file holds what earlier editions chose. Saved runs rely on it, so nothing in it changes.

func formerDefaults(*sim.Setup) []sim.Setting {
	return sim.ParseSettings(`
		theta=0.5 noise=0 ms=1000 wavelet=haar levels=1 size=128 tile=0 validate=false
		gain=2 base=50 tau_m=100 tau_s=2 tau_i=2 e_rest=-60 e_ex=0 e_ih=-80 settle=10`)
}
