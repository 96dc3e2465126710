package format

import (
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/locklint/locklint/analyzers"
	"github.com/locklint/locklint/internal/finding"
	"github.com/locklint/locklint/internal/ruledoc"
)

// An object is a SARIF object. Each shape is built in one place, and a test holds them to the schema.
type object = map[string]any

// SARIF writes a SARIF 2.1.0 log.
func SARIF(w io.Writer, r *Report) error {
	var rules []object
	ruleIndex := map[string]int{}
	for i, page := range ruledoc.Pages() {
		rules, ruleIndex[page.Name] = append(rules, sarifRule(page)), i
	}
	results := []object{}
	for _, f := range r.Findings {
		results = append(results, r.sarifResult(f, ruleIndex[f.Rule]))
	}
	notifications := []object{}
	for _, err := range r.Errors {
		notifications = append(notifications, object{"level": "error", "message": sarifMessage(err.Error())})
	}
	return writeJSON(w, object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "locklint", "version": r.Version, "informationUri": analyzers.Analyzer.URL, "rules": rules}},
			"invocations": []object{{"executionSuccessful": len(r.Errors) == 0, "toolExecutionNotifications": notifications}},
			"columnKind":  "unicodeCodePoints",
			"results":     results,
		}},
	})
}

func sarifRule(page ruledoc.Page) object {
	return object{
		"id":                   page.Name,
		"shortDescription":     object{"text": page.Summary()},
		"fullDescription":      object{"text": page.Summary()},
		"help":                 object{"text": page.Text(), "markdown": page.Markdown()},
		"helpUri":              page.URL(),
		"defaultConfiguration": object{"level": "error"},
	}
}

func (r *Report) sarifResult(f finding.Finding, ruleIndex int) object {
	related := []object{}
	for i, note := range f.Related {
		related = append(related, object{"id": i + 1, "physicalLocation": r.sarifLocation(note.Location), "message": sarifMessage(note.Message)})
	}
	return object{
		"ruleId":              f.Rule,
		"ruleIndex":           ruleIndex,
		"level":               "error",
		"message":             sarifMessage(f.Message),
		"locations":           []object{{"physicalLocation": r.sarifLocation(f.Location)}},
		"relatedLocations":    related,
		"partialFingerprints": object{"locklint/v1": f.Fingerprint()},
	}
}

// sarifMessage keeps source text, such as locks[i](x), from being read as an embedded link.
func sarifMessage(text string) object {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer("[", `\[`, "]", `\]`).Replace(text)
	}
	return object{"text": text}
}

func (r *Report) sarifLocation(l finding.Location) object {
	l = r.inCharacters(l)
	region := object{"startLine": l.Line, "startColumn": l.Column}
	if l.EndLine > l.Line || l.EndColumn > l.Column {
		region["endLine"], region["endColumn"] = l.EndLine, l.EndColumn
	}
	uri := url.URL{Path: r.slashPath(l.File)}
	if filepath.IsAbs(r.Path(l.File)) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return object{"artifactLocation": object{"uri": uri.String()}, "region": region}
}
