// Package golangci registers locklint as a module plugin of golangci-lint.
package golangci

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/token"
	"path/filepath"
	"strings"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers"
	"github.com/locklint/locklint/internal/guard"
)

func init() { register.Plugin("locklint", newPlugin) }

// settings are those under linters.settings.custom.locklint.settings.
type settings struct {
	Enable  ruleList `json:"enable"`
	Disable ruleList `json:"disable"`
}

// A ruleList is a list of rules, or one comma-separated string as on the command line.
type ruleList struct{ analyzers.RuleNames }

func (l *ruleList) UnmarshalJSON(data []byte) error {
	var names []string
	if json.Unmarshal(data, &names) != nil {
		names = make([]string, 1)
		if json.Unmarshal(data, &names[0]) != nil {
			return errors.New("enable and disable take a list of rule names")
		}
	}
	return l.Set(strings.Join(names, ","))
}

type plugin struct{ config analyzers.Config }

func newPlugin(raw any) (register.LinterPlugin, error) {
	s, err := register.DecodeSettings[settings](raw)
	if err != nil {
		return nil, err
	}
	// golangci-lint must see the findings under //nolint, or nolintlint calls the comment unused.
	p := &plugin{analyzers.Config{Enable: s.Enable.RuleNames, Disable: s.Disable.RuleNames, LeaveNolint: true}}
	_, err = p.config.Selected()
	return p, err
}

func (*plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

func (p *plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	analyzer := analyzers.New(&p.config)
	guard.Install(analyzer)
	run := analyzer.Run
	analyzer.Run = func(pass *analysis.Pass) (any, error) {
		if len(pass.Files) == 0 {
			return nil, nil
		}
		folding := *pass
		folding.Report = func(d analysis.Diagnostic) { pass.Report(fold(pass.Fset, d)) }
		result, err := run(&folding)
		// Returned as an error, a failure would hide the findings of every other package.
		for _, failure := range guard.Failures(pass.Pkg) {
			pass.Report(analysis.Diagnostic{Pos: pass.Files[0].Package, Message: failure.Error()})
		}
		return result, err
	}
	return []*analysis.Analyzer{analyzer}, nil
}

// fold moves the evidence into the message. golangci-lint would make each piece
// an issue of its own, which //nolint on the finding does not silence.
func fold(fset *token.FileSet, d analysis.Diagnostic) analysis.Diagnostic {
	if len(d.Related) == 0 {
		return d
	}
	notes := make([]string, len(d.Related))
	for i, related := range d.Related {
		at := fset.Position(related.Pos)
		notes[i] = fmt.Sprintf("%s:%d: %s", filepath.Base(at.Filename), at.Line, related.Message)
	}
	d.Message, d.Related = fmt.Sprintf("%s [%s]", d.Message, strings.Join(notes, "; ")), nil
	return d
}
