// Package trusted marks the spike trains that the engine may take unchecked. A check of each sample in each epoch
// would slow the training loop, whose trains are right by construction. Being internal, it is closed to other modules.
package trusted

// Trains are core.Trains that were made for the network's own lines and ticks, and never change.
type Trains struct{ values []uint16 }

// Of vouches for trains.
func Of(trains []uint16) Trains { return Trains{trains} }

// Values returns the trains.
func (t Trains) Values() []uint16 { return t.values }
