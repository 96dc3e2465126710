package repro_test

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/locklint/locklint/repro/internal/prove"
)

func TestMain(m *testing.M) { prove.Main(m) }

// storyRules lists, sorted, the rules that each story breaks.
// Any other buggy program breaks the rule that its top directory is named after.
var storyRules = map[string][]string{
	"stories/report/buggy":    {"instancemutex"},
	"stories/redislock/buggy": {"racyacquire", "setnxexpire", "spinacquire", "unlockowner"},
}

// findingLine matches "path:line:col: rule: message", but not the evidence below it.
var findingLine = regexp.MustCompile(`(?m)^(.+\.go):\d+:\d+: (\w+): .*$`)

const statusFindings = 3

func TestLocklint(t *testing.T) {
	locklint := buildLocklint(t)

	t.Run("every rule has a reproduction", func(t *testing.T) {
		listing := run(t, 0, locklint, "rules")
		if strings.TrimSpace(listing) == "" {
			t.Fatal("locklint lists no rules")
		}
		for line := range strings.Lines(listing) {
			rule := strings.Fields(line)[0]
			for _, part := range []string{"buggy", "fixed", rule + "_test.go"} {
				if _, err := os.Stat(filepath.Join(rule, part)); err != nil {
					t.Errorf("%s has no reproduction: %v", rule, err)
				}
			}
		}
	})

	t.Run("each bug is reported and nothing else", func(t *testing.T) {
		output := run(t, statusFindings, locklint, "./...")
		got, want := reportedRules(output), brokenRules(t)
		dirs := maps.Clone(want)
		maps.Copy(dirs, got)
		for _, dir := range slices.Sorted(maps.Keys(dirs)) {
			if !slices.Equal(got[dir], want[dir]) {
				t.Errorf("%s: locklint reports %q, want %q", dir, got[dir], want[dir])
			}
		}
		if t.Failed() {
			t.Logf("locklint printed:\n%s", output)
			return
		}
		t.Logf("%d buggy programs get the right rules, and no fix gets a finding", len(want))
	})
}

// reportedRules returns, by directory, the sorted rules that locklint's output names.
func reportedRules(output string) map[string][]string {
	rules := map[string][]string{}
	for _, finding := range findingLine.FindAllStringSubmatch(output, -1) {
		dir, rule := path.Dir(filepath.ToSlash(finding[1])), finding[2]
		if i, found := slices.BinarySearch(rules[dir], rule); !found {
			rules[dir] = slices.Insert(rules[dir], i, rule)
		}
	}
	return rules
}

// brokenRules returns, by directory, the sorted rules that each buggy program breaks.
func brokenRules(t *testing.T) map[string][]string {
	t.Helper()
	rules := maps.Clone(storyRules)
	for _, dir := range directories(t, ".") {
		if path.Base(dir) == "buggy" && rules[dir] == nil {
			rule, _, _ := strings.Cut(dir, "/")
			rules[dir] = []string{rule}
		}
	}
	return rules
}

func buildLocklint(t *testing.T) string {
	t.Helper()
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	// go test reuses a result until something the test itself has read changes, and
	// it watches only paths that begin with this module's. Listing the linter's source
	// by such a path, left uncleaned, keeps an old pass from covering a new linter.
	directories(t, here+"/..")

	bin := t.TempDir()
	run(t, 0, "go", "build", "-C", "..", "-o", bin, "./cmd/locklint")
	return filepath.Join(bin, "locklint")
}

// directories lists the directories below root that can hold packages.
func directories(t *testing.T, root string) []string {
	t.Helper()
	var dirs []string
	err := fs.WalkDir(os.DirFS(root), ".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || dir == "." {
			return err
		}
		if entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		dirs = append(dirs, dir)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return dirs
}

// run returns the standard output of a command that must exit with the given status.
func run(t *testing.T, wantStatus int, name string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != wantStatus {
		t.Fatalf("%s: error %v, want exit status %d\n%s%s", cmd, err, wantStatus, stdout, &stderr)
	}
	return string(stdout)
}
