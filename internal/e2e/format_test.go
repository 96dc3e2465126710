package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

func TestJSON(t *testing.T) {
	p := newProject(t, "-- a/a.go --\n"+buggy("a"))
	type place struct {
		File         string
		Line, Column int
	}
	var report struct {
		Findings []struct {
			place
			Rule, Function, URL string
			Related             []place
		}
	}
	r := p.lint("-format=json", "./...").exits(3)
	p.must(json.Unmarshal([]byte(r.stdout), &report))
	if len(report.Findings) != 1 {
		r.failf("want one finding")
	}
	f := report.Findings[0]
	if f.place != (place{"a/a.go", 9, 2}) || f.Rule != "doublelock" || f.Function != "Counter.Add" ||
		!strings.HasSuffix(f.URL, "docs/rules/doublelock.md") || len(f.Related) == 0 || f.Related[0].Line != 8 {
		r.failf("wrong finding: %+v", f)
	}
}

type sarifLog struct {
	Runs []struct {
		Tool struct {
			Driver struct {
				Rules []struct {
					ID   string
					Help struct{ Markdown string }
				}
			}
		}
		Results []struct {
			RuleIndex           int
			RelatedLocations    []any
			PartialFingerprints map[string]string
		}
	}
}

func (p *project) sarif() (log sarifLog) {
	p.t.Helper()
	p.must(json.Unmarshal([]byte(p.lint("-format=sarif", "./...").exits(3).stdout), &log))
	return log
}

func TestSARIFHasHelpEvidenceAndStableFingerprints(t *testing.T) {
	p := newProject(t, "-- a.go --\n"+buggy("a"))
	run := p.sarif().Runs[0]
	before := run.Results[0]
	if rule := run.Tool.Driver.Rules[before.RuleIndex]; rule.ID != "doublelock" || !strings.Contains(rule.Help.Markdown, "## Wrong") {
		t.Errorf("the result points at the rule %+v", rule)
	}
	if len(before.RelatedLocations) == 0 {
		t.Error("the result has no related locations")
	}
	moved := newProject(t, "-- b.go --\n// Moved.\n\n"+buggy("a")).sarif().Runs[0].Results[0]
	if a, b := before.PartialFingerprints["locklint/v1"], moved.PartialFingerprints["locklint/v1"]; a == "" || a != b {
		t.Errorf("moving the code changed its fingerprint from %q to %q", a, b)
	}
}

func TestSARIFMatchesTheSchema(t *testing.T) {
	file := os.Getenv("LOCKLINT_SARIF_SCHEMA")
	if file == "" {
		t.Skip("LOCKLINT_SARIF_SCHEMA does not name the SARIF 2.1.0 schema")
	}
	p := newProject(t, "-- clean/a.go --\npackage clean\n-- bad/größe 1.go --\n"+buggy("bad"))
	schema, err := jsonschema.NewCompiler().Compile(file)
	p.must(err)
	for _, pattern := range []string{"./clean", "./bad", "./missing"} {
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(p.lint("-format=sarif", pattern).stdout))
		p.must(err)
		p.must(schema.Validate(log))
	}
}

func TestGitHubPathsStartAtTheWorkspace(t *testing.T) {
	p := newProject(t, "-- svc/a.go --\n"+buggy("a"))
	p.in("svc").lint("-format=github", ".").prints("::error file=a.go,line=9,col=2,title=locklint doublelock::doublelock: ")
	p.in("svc", "GITHUB_WORKSPACE="+p.dir).lint("-format=github", ".").prints("::error file=svc/a.go,")
}

func TestTerminal(t *testing.T) {
	script, err := exec.LookPath("script")
	if err != nil || runtime.GOOS != "linux" {
		t.Skip("needs util-linux's script, to make a terminal")
	}
	p := newProject(t, "-- a.go --\n"+buggy("a"))
	onTerminal := func(env ...string) result {
		return p.in(".", env...).run(script, "-qec", "'"+locklint+"' .", filepath.Join(t.TempDir(), "log")).exits(3)
	}
	onTerminal().prints("\x1b[1;31mdoublelock\x1b[0m", "1 finding in 1 package")
	if r := onTerminal("NO_COLOR=1").prints("    9 | \tc.mu.Lock() // want", "    8 | \tc.mu.Lock()"); strings.Contains(r.stdout, "\x1b[0m") {
		r.failf("want no colour")
	}
}
