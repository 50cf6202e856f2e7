// Package models lists the models.
package models

import (
	"github.com/synaptick/synaptick/models/dynsyn"
	"github.com/synaptick/synaptick/models/leabra"
	"github.com/synaptick/synaptick/models/samact/rtl"
	"github.com/synaptick/synaptick/models/snnfwt"
	"github.com/synaptick/synaptick/sim"
)

// All holds every model, in the order in which they are shown.
var All = []sim.Family{
	rtl.Family,

	dynsyn.Family,

	leabra.Family,

	snnfwt.Family,
}
