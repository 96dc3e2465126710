package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/locklint/locklint/internal/synth"
)

func TestFunctionPastALimitIsNamed(t *testing.T) {
	var locks, unlocks strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&locks, "\tmus[%d].Lock()\n", i)
		fmt.Fprintf(&unlocks, "\tmus[%d].Unlock()\n", i)
	}
	p := newProject(t, "-- b.go --\n"+buggy("a"))
	p.write("a.go", "package a\n\nimport \"sync\"\n\nvar mus [1000]sync.Mutex\n\nfunc HoldAll() { // want notanalysed\n"+locks.String()+unlocks.String()+"}\n")
	p.agree(p.wants(), ".")
	p.lint(".").prints("HoldAll was not analysed: ")

	p.replace("a.go", "// want notanalysed", "//locklint:ignore notanalysed it is generated")
	p.lint(".").finds("b.go:9: doublelock")
}

func TestGeneratedProjectsAreAnalysedAndClean(t *testing.T) {
	for _, shape := range synth.Shapes {
		p := newProject(t, "")
		p.must(shape.Write(p.dir, shape.Size))
		p.lint("./...").exits(0)
	}
}

// go vet leaves each package's facts in its work directory, so their size can be read there.
func TestFactsStaySmallAlongAChain(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles 200 packages")
	}
	p := newProject(t, "")
	p.must(synth.Chain.Write(p.dir, 200))
	log := p.in(".", "GOTMPDIR="+t.TempDir()).vet("-work", "./p199").exits(0).stderr
	work := regexp.MustCompile(`WORK=(.*)`).FindStringSubmatch(log)[1]
	configs, err := filepath.Glob(filepath.Join(work, "*", "vet.cfg"))
	p.must(err)
	sizes := map[string]int64{}
	for _, config := range configs {
		id := regexp.MustCompile(`"ID":"([^"]*)"`).FindStringSubmatch(p.in("/").read(config))[1]
		info, err := os.Stat(filepath.Join(filepath.Dir(config), "vet.out"))
		p.must(err)
		sizes[id] = info.Size()
	}
	middle, end := sizes["synth/p100"], sizes["synth/p199"]
	t.Logf("facts and types: %d bytes after 100 packages, %d after 200", middle, end)
	if middle == 0 || end > 64<<10 || end > middle*5/4 {
		t.Error("they grow along the chain")
	}
}
