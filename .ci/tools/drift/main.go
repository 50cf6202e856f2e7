// Command drift writes the table of the preset samact/drift: an imaginary array of gas sensors,
// four of which are poisoned part of the way through.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strings"
)

const (
	rows     = 2500
	poisoned = 1000 // the row at which the sensors start to change
	changing = 40   // the rows that the change takes
	noise    = 0.05
)

// gases hold each sensor's response to a full dose, before the poisoning and after it.
var gases = []struct {
	name         string
	fresh, spent [6]float64
}{
	{"acetone", [6]float64{.8, .3, .5, .2, .4, .5}, [6]float64{.3, .4, .8, .5, .4, .5}},
	{"ammonia", [6]float64{.3, .8, .2, .5, .5, .4}, [6]float64{.5, .2, .4, .8, .5, .4}},
	{"ethanol", [6]float64{.5, .4, .8, .3, .6, .3}, [6]float64{.8, .3, .4, .2, .6, .3}},
	{"toluene", [6]float64{.2, .5, .4, .8, .3, .6}, [6]float64{.2, .4, .2, .6, .3, .6}},
}

func main() {
	random := rand.New(rand.NewPCG(1, 0))
	var table strings.Builder
	table.WriteString("s1,s2,s3,s4,s5,s6,gas\n")
	for row := range rows {
		gas := gases[random.IntN(len(gases))]
		dose := 0.6 + 0.4*random.Float64()
		wear := min(max(float64(row-poisoned)/changing, 0), 1)
		for sensor, fresh := range gas.fresh {
			response := fresh + wear*(gas.spent[sensor]-fresh)
			fmt.Fprintf(&table, "%.2f,", min(max(dose*response+noise*random.NormFloat64(), 0), 1))
		}
		table.WriteString(gas.name + "\n")
	}
	if err := os.WriteFile("../../presets/data/drift.csv", []byte(table.String()), 0o666); err != nil {
		log.Fatal(err)
	}
}
