package measure

import "strings"

// FashionFolder is where Debian's dataset-fashion-mnist puts it.
const FashionFolder = "/usr/share/datasets/fashion-mnist"

// Endless holds, for each model, the settings that keep any of its presets going.
var Endless = map[string]string{
	"samact": "epochs=1000000 period=0",
	"dynsyn": "iterations=1000000000 theta=0",
	"leabra": "epochs=1000000 stop_after=0",
	"snnfwt": "ms=1000000",
}

// Sets turns settings with spaces between them into options.
func Sets(settings string) (options []string) {
	for setting := range strings.FieldsSeq(settings) {
		options = append(options, "--set", setting)
	}
	return options
}
