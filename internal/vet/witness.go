package vet

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/locklint/locklint/internal/atomicfile"
)

// A package that stays out of the cache takes its importers with it, which is
// slow. But while a package has a test file of its own, its witness, go vet
// reports on the test variant, so the plain package can be cached without its
// findings. No cache key covers the witness. We therefore list witnesses beside
// the cache, and change the tool's version, which is in every key, when one goes.

// isWitness reports whether the test file is part of its package under any build tags.
func isWitness(name string) bool {
	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.PackageClauseOnly|parser.ParseComments)
	if err != nil || strings.HasSuffix(file.Name.Name, "_test") {
		return false
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if constraint.IsGoBuild(comment.Text) || constraint.IsPlusBuild(comment.Text) {
				return false
			}
		}
	}
	return true
}

// witnessList is a directory with one file for each witness. It is "" if the
// cache is not a local directory, and so could outlive the list.
func witnessList() string {
	if cache := os.Getenv("GOCACHE"); filepath.IsAbs(cache) && os.Getenv("GOCACHEPROG") == "" {
		return filepath.Join(cache, "locklint-witnesses")
	}
	return ""
}

// relyOn lists witness, and reports whether that worked.
func relyOn(witness string) bool {
	list := witnessList()
	if witness == "" || list == "" || os.MkdirAll(list, 0o777) != nil {
		return false
	}
	return atomicfile.Write(filepath.Join(list, fmt.Sprintf("%x", sha256.Sum256([]byte(witness)))), []byte(witness)) == nil
}

// lostWitnesses returns those that are gone from a package that is still there.
func lostWitnesses() (lost []string) {
	list := witnessList()
	entries, _ := os.ReadDir(list) // Usually there is no list.
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(list, entry.Name()))
		witness := string(content)
		if _, err := os.Stat(filepath.Dir(witness)); err == nil && witness != "" && !isWitness(witness) {
			lost = append(lost, witness)
		}
	}
	return lost
}

func printVersion(name string) error {
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	file, err := os.Open(executable)
	if err != nil {
		return err
	}
	hash := sha256.New()
	_, err = io.Copy(hash, io.MultiReader(file, strings.NewReader(strings.Join(lostWitnesses(), "\n"))))
	if err == nil {
		_, err = fmt.Printf("%s version devel buildID=%x\n", name, hash.Sum(nil))
	}
	return errors.Join(err, file.Close())
}
