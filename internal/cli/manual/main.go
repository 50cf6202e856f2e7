// Manual writes docs/reference.md from the tables that the program itself runs on, or with -man the man pages.
// Run it from the repository's root.
package main

import (
	"flag"
	"log"
	"os"

	"github.com/spf13/cobra/doc"

	"github.com/synaptick/synaptick/internal/cli"
)

const referencePath = "docs/reference.md"

func main() {
	manFolder := flag.String("man", "", "write the man pages into this `folder`")
	flag.Parse()
	if err := write(*manFolder); err != nil {
		log.Fatal(err)
	}
}

func write(manFolder string) error {
	if manFolder != "" {
		root := cli.Root()
		root.DisableAutoGenTag = true
		return doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "Synaptick", Manual: "Synaptick"}, manFolder)
	}
	page, err := reference()
	if err != nil {
		return err
	}
	return os.WriteFile(referencePath, []byte(page), 0o666)
}
