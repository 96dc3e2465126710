// Command ruledocs writes the pages of the rules into the directory that it is given.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/locklint/locklint/internal/ruledoc"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: ruledocs DIRECTORY")
	}
	for name, content := range ruledoc.Files() {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), []byte(content), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
