package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

var release = module.Version{Path: "github.com/locklint/locklint", Version: "v0.1.0"}

const foundingBug = "instancemutex: "

// newUser returns a project outside the checkout that has the founding bug.
func newUser(t *testing.T) *project {
	t.Helper()
	if testing.Short() {
		t.Skip("builds locklint again")
	}
	p := newProject(t, "")
	p.write("report.go", p.in(repository).read("examples/report/report.go"))
	return p.in(".", "GOBIN="+p.path("bin"))
}

func TestInstallFromAClone(t *testing.T) {
	p := newUser(t)
	if _, err := os.Stat(filepath.Join(repository, ".git")); err != nil {
		t.Skip("not in a git checkout")
	}
	clone := p.in(t.TempDir())
	clone.run("git", "clone", "--quiet", "file://"+filepath.ToSlash(repository), ".").exits(0)
	clone.run("go", "install", "./cmd/locklint").exits(0)
	p.run(p.path("bin/locklint"), "./...").exits(3).prints(foundingBug)
}

func TestInstallFromAProxy(t *testing.T) {
	p := newUser(t)
	var archive bytes.Buffer
	p.must(zip.CreateFromDir(&archive, release, repository))
	proxy := p.in(t.TempDir())
	for name, content := range map[string]string{
		"list":                    release.Version + "\n",
		release.Version + ".info": `{"Version":"` + release.Version + `"}`,
		release.Version + ".mod":  p.in(repository).read("go.mod"),
		release.Version + ".zip":  archive.String(),
	} {
		proxy.write(release.Path+"/@v/"+name, content)
	}
	// The dependencies come from the usual module cache, and the made-up release stays out of it.
	p.in(repository).run("go", "mod", "download").exits(0)
	downloads := strings.TrimSpace(p.run("go", "env", "GOMODCACHE").stdout) + "/cache/download"
	p = p.in(".", "GOPROXY=file://"+proxy.dir+",file://"+downloads, "GOMODCACHE="+t.TempDir(), "GOSUMDB=off", "GOFLAGS=-modcacherw -trimpath")
	command := release.Path + "/cmd/locklint@" + release.Version

	p.run("go", "install", command).exits(0)
	p.run(p.path("bin/locklint"), "-version").prints("locklint " + release.Version)
	p.run(p.path("bin/locklint"), "./...").exits(3).prints(foundingBug)

	p.run("go", "get", "-tool", command).exits(0)
	p.run("go", "tool", "locklint", "./...").exits(3).prints(foundingBug)
	tool := strings.TrimSpace(p.run("go", "tool", "-n", "locklint").exits(0).stdout)
	p.run("go", "vet", "-vettool="+tool, "./...").exits(1).says(foundingBug)
	if goMod := p.read("go.mod"); strings.Contains(goMod, "redis") {
		t.Errorf("the tool directive brought in a Redis client:\n%s", goMod)
	}
}

func TestGitHubAction(t *testing.T) {
	p := newUser(t)
	p = p.in(".", "GITHUB_ACTION_PATH="+repository, "RUNNER_TEMP="+t.TempDir(), "INPUT_PACKAGES=./...",
		"INPUT_BASELINE=", "INPUT_ENABLE=", "INPUT_DISABLE=", "INPUT_TAGS=", "INPUT_SARIF_FILE=")
	step := func(inputs ...string) result {
		return p.in(".", inputs...).run("bash", filepath.Join(repository, "action.sh"))
	}

	step().exits(3).prints("::error file=report.go,", foundingBug)
	step("INPUT_DISABLE=instancemutex").exits(0)
	step("INPUT_PACKAGES=.\n$HOME *").exits(1).prints(foundingBug).says("not analysed: $HOME", "not analysed: *")
	step("INPUT_SARIF_FILE=my log.sarif").exits(3)
	if !strings.Contains(p.read("my log.sarif"), `"ruleId": "instancemutex"`) {
		t.Error("the log lacks the finding")
	}
	p.lint("-write-baseline=old bugs.json", "./...").exits(0)
	step("INPUT_BASELINE=old bugs.json").exits(0)
}
