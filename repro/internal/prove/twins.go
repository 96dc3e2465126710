// Package prove runs one check against a buggy program and against its fix.
package prove

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// twinEnv tells a subprocess which twin to check.
const twinEnv = "LOCKLINT_REPRO_TWIN"

// logLine matches what a test writes with t.Log or t.Error.
var logLine = regexp.MustCompile(`(?m)^ +\w+\.go:\d+: (.*)$`)

// Main runs a package's tests without the second that the race runtime sleeps
// in os.Exit. A race still fails the test in which it happens.
func Main(m *testing.M) { syscall.Exit(m.Run()) }

// Twins passes t if check fails on buggy with the given symptom and passes on
// fixed. The check cannot tell which twin it has, so no bug can pass for a fix.
//
// Each twin gets a process of its own, which it may crash or leave deadlocked.
// That process runs the calling test again, so call Twins once per top-level test.
func Twins[P any](t *testing.T, buggy, fixed P, symptom Symptom, check func(program P)) {
	t.Helper()
	if symptom.needsRaceDetector && !raceDetector {
		t.Skip("only the race detector can show this bug: run go test -race")
	}
	if twin := os.Getenv(twinEnv); twin != "" {
		check(map[string]P{"buggy": buggy, "fixed": fixed}[twin])
		return
	}

	test := t.Name()
	t.Run("buggy", func(t *testing.T) {
		got := rerun(t, test, "buggy")
		evidence, ok := symptom.find(got)
		if !ok {
			t.Fatalf("want %s, got exit status %d:\n%s", symptom.name, got.status, got.output)
		}
		tell(t, append(got.story(), evidence...))
	})
	t.Run("fixed", func(t *testing.T) {
		got := rerun(t, test, "fixed")
		if got.status != 0 || !strings.Contains(got.output, "--- PASS: "+test) {
			t.Fatalf("the fix does not hold, exit status %d:\n%s", got.status, got.output)
		}
		tell(t, got.story())
	})
}

// An outcome is how a twin's process ended.
type outcome struct {
	status int
	output string
}

// story returns the lines that the check logged.
func (o outcome) story() []string {
	var lines []string
	for _, match := range logLine.FindAllStringSubmatch(o.output, -1) {
		lines = append(lines, match[1])
	}
	return lines
}

func rerun(t *testing.T, test, twin string) outcome {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, "-test.run=^"+test+"$", "-test.v", "-test.timeout=2m")
	cmd.Env = append(os.Environ(), twinEnv+"="+twin, "GORACE=halt_on_error=1", "GOTRACEBACK=single")
	output, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	return outcome{status: cmd.ProcessState.ExitCode(), output: string(output)}
}

func tell(t *testing.T, lines []string) {
	for _, line := range lines {
		_, _ = fmt.Fprintln(t.Output(), line)
	}
}
