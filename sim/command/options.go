package command

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/synaptick/synaptick/sim"
)

// Options are the flags that go with a preset's name, on the command line and after load.
type Options struct {
	flags      *pflag.FlagSet
	seed       uint64
	settings   []string
	data, test string
}

// shorthands are flags that stand for --set NAME=VALUE.
var shorthands = []struct{ name, help string }{
	{"label", "the `COLUMN` of the data to predict (default: the last)"},
	{"ignore", "`COLUMNS` of the data to leave out, with commas between them"},
	{"keep", "`COLUMNS` of the data that are features, whatever they look like"},
	{"header", "whether a table's first row names its columns: `yes|no`"},
	{"decimal", "the decimal `MARK` of a table's numbers: . or ,"},
	{"split", "`HOW` to choose the test rows: stratified or ordered"},
}

// AddOptions adds the flags to a set.
func AddOptions(flags *pflag.FlagSet) *Options {
	o := &Options{flags: flags}
	flags.Uint64Var(&o.seed, "seed", 1, "start the random numbers at `N`")
	flags.StringArrayVar(&o.settings, "set", nil, "give a parameter a value, as `NAME=VALUE` (repeatable)")
	flags.StringVar(&o.data, "data", "", "your own data: a `FILE`, a folder, or - for standard input; a saved run goes on learning from it")
	flags.StringVar(&o.test, "test", "", "a `FILE` of test data, or of new rows for a saved run to score")
	for _, s := range shorthands {
		flags.StringArray(s.name, nil, s.help)
	}
	return o
}

// Request returns the request for a preset or file, once the flags have been parsed.
func (o *Options) Request(name string) (sim.Request, error) {
	request := sim.Request{Name: name, Data: o.data, Test: o.test}
	if o.data == sim.StandardInput && o.test == sim.StandardInput {
		return request, errors.New("standard input holds one file, so it cannot be both --data and --test: name the other")
	}
	if o.flags.Changed("seed") {
		request.Seed = &o.seed
	}
	for _, setting := range o.settings {
		key, value, found := strings.Cut(setting, "=")
		if !found {
			return request, fmt.Errorf("--set %s: write it as NAME=VALUE, such as --set epochs=5", setting)
		}
		request.Settings = append(request.Settings, sim.Setting{Name: strings.TrimSpace(key), Value: value, Origin: "--set"})
	}
	for _, s := range shorthands {
		if values, _ := o.flags.GetStringArray(s.name); len(values) > 0 {
			request.Settings = append(request.Settings, sim.Setting{Name: s.name, Value: strings.Join(values, ","), Origin: "--" + s.name})
		}
	}
	return request, nil
}

// ReadsStandardInput reports whether one of the files is piped in.
func (o *Options) ReadsStandardInput() bool {
	return o.data == sim.StandardInput || o.test == sim.StandardInput
}
