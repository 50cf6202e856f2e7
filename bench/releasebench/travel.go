package releasebench

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/bench/terminal"
)

// furtherBacks is how many steps back are averaged.
const furtherBacks = 4

// savedFashion returns a whole run of the preset, as that program saves it.
func savedFashion(program string) (string, error) {
	folder, err := measure.Scratch()
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, filepath.Base(program)+".synaptick")
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	_, err = measure.Run(program, "samact/fashion", "--data", measure.FashionFolder, "-e", "continue; save "+path).Cost()
	return path, err
}

// backInRun takes the difference of two commands, since `run` cannot be timed between its steps.
func backInRun(program string) (reading, error) {
	saved, err := savedFashion(program)
	if err != nil {
		return reading{}, err
	}
	backs := func(further int) measure.Command {
		return measure.Run(program, saved, "-e", "back 1"+strings.Repeat("; back 1", further))
	}
	r, err := pair(backs(furtherBacks), backs(0))
	return reading{work: times{whole: max(r.work.whole-r.base.whole, 0) / furtherBacks}}, err
}

func backInApp(program string) (r reading, err error) {
	saved, err := savedFashion(program)
	if err != nil {
		return r, err
	}
	app, err := terminal.Start(program)
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, app.Close()) }()
	if err := app.Exec("open " + saved + "; back 1"); err != nil {
		return r, err
	}
	for range furtherBacks {
		cost, err := terminal.Cost(app.Process, func() error { return app.Exec("back 1") })
		if err != nil {
			return r, err
		}
		r.work.whole += cost.CPU / furtherBacks
	}
	return r, nil
}

// textures is eight times the preset's run, so that the app draws many frames.
const textures = "snnfwt/textures --set ms=2000"

// flatOut reads the app and `run`, each on all cores, from loading the preset to its end.
func flatOut(seconds func(measure.Cost) float64) func(string) (reading, error) {
	return func(program string) (reading, error) {
		side := func(cost func() (measure.Cost, error)) measure.Trial {
			return func() (float64, error) {
				c, err := cost()
				return seconds(c), err
			}
		}
		inApp := side(func() (measure.Cost, error) { return flatOutInApp(program) })
		inRun := side(measure.Run(program, strings.Fields(textures)...).With("GOMAXPROCS=").Cost)
		result, err := measure.Compare("textures", "", 0, 3, inApp, inRun)
		return reading{work: times{whole: result.Ours}, base: times{whole: result.Theirs}}, err
	}
}

func flatOutInApp(program string) (measure.Cost, error) {
	app, err := terminal.Start(program)
	if err != nil {
		return measure.Cost{}, err
	}
	cost, err := terminal.Cost(app.Process, func() error {
		app.Expect("FINISHED")
		app.Paste("load " + textures + "; speed max; toggle")
		return app.Wait()
	})
	return cost, errors.Join(err, app.Close())
}
