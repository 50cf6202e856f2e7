package verilog

import (
	"os"
	"regexp"
	"strconv"
	"strings"
)

// values are what a template's ${name}s stand for.
type values map[string]string

func numbers(named map[string]int) values {
	v := values{}
	for name, n := range named {
		v[name] = strconv.Itoa(n)
	}
	return v
}

func (v values) expand(text string) string {
	return os.Expand(text, func(name string) string {
		if value, known := v[name]; known {
			return value
		}
		return "${" + name + "}"
	})
}

var perLayer = regexp.MustCompile(`(?ms)^#each\n(.*?)^#end\n`)

// fill repeats the lines between #each and #end for every layer. There, a line that starts with #first is only for the
// first layer, and one with #upper only for the others.
//
// text/template would add 5 MB to the program, since it keeps the linker from dropping any unused method.
func fill(template string, design values, layers []values) string {
	return design.expand(perLayer.ReplaceAllStringFunc(template, func(block string) string {
		var out strings.Builder
		for i, layer := range layers {
			own, other := "#upper", "#first"
			if i == 0 {
				own, other = other, own
			}
			for line := range strings.Lines(perLayer.FindStringSubmatch(block)[1]) {
				if !strings.HasPrefix(line, other) {
					out.WriteString(layer.expand(strings.TrimPrefix(line, own)))
				}
			}
		}
		return out.String()
	}))
}
