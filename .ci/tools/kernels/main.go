// Command kernels generates the models' vector kernels. Run it with go generate ./..., or for some models:
//
//	go run -C .ci/tools ./kernels MODEL...
package main

import (
	"log"
	"os"

	"github.com/synaptick/synaptick/tools/kernels/dynsyn"
	"github.com/synaptick/synaptick/tools/kernels/fnv1a"
	"github.com/synaptick/synaptick/tools/kernels/leabra"
	"github.com/synaptick/synaptick/tools/kernels/samact"
	"github.com/synaptick/synaptick/tools/kernels/snnfwt"
	"github.com/synaptick/synaptick/tools/vector"
)

// model is a package of the program, with the descriptions of its kernels.
type model struct {
	folder  string
	kernels []vector.Kernel
}

var models = map[string]model{
	"samact":         {"models/samact/core", samact.Kernels},
	"dynsyn":         {"models/dynsyn/internal/fitting", dynsyn.Kernels},
	"dynsyn/network": {"models/dynsyn/network", dynsyn.NetworkKernels},
	"leabra":         {"models/leabra/kernel", leabra.Kernels},
	"snnfwt":         {"models/snnfwt", snnfwt.Kernels},
	"fnv1a":          {"internal/fnv1a", fnv1a.Kernels},
}

func main() {
	log.SetFlags(0)
	for _, name := range os.Args[1:] {
		m, known := models[name]
		if !known {
			log.Fatalf("there is no model %q", name)
		}
		if err := vector.Generate("../../"+m.folder, m.kernels); err != nil {
			log.Fatal(err)
		}
	}
}
