package load

import (
	"os"
	"slices"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"
)

const tested = `
-- go.mod --
module m

go 1.27
-- base/base.go --
package base
-- base/base_test.go --
package base
-- base/outside_test.go --
package base_test

import _ "m/upper"
-- upper/upper.go --
package upper

import _ "m/base"
`

func TestEachPackageIsLoadedOnce(t *testing.T) {
	files, err := txtar.FS(txtar.Parse([]byte(tested)))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
	graph, err := List(t.Context(), Query{Patterns: []string{"./..."}, Tests: true})
	if err != nil {
		t.Fatal(err)
	}
	var (
		mu      sync.Mutex
		visited []string
	)
	failures := Walk(graph, func(unit *Unit, _ []bool) bool {
		mu.Lock()
		defer mu.Unlock()
		visited = append(visited, unit.ID)
		return true
	})
	want := []string{"m/base [m/base.test]", "m/upper", "m/base_test [m/base.test]"}
	if len(failures) > 0 || !slices.Equal(visited, want) {
		t.Errorf("visited %q, want %q; failures: %v", visited, want, failures)
	}
}
