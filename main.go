// Synaptick is a terminal simulator and time-travel debugger for neural models.
package main

import (
	"os"

	"github.com/synaptick/synaptick/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
