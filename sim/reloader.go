package sim

// Reloader is a model that shows files which another program rewrites.
// Its run is made again from those files, so it is never saved.
type Reloader interface {
	// Reload reads the files again, and returns the new run, the position to show and a line on what it found.
	Reload() (setup *Setup, at Position, summary string, err error)
}
