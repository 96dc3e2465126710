package format

import (
	"encoding/json"
	"io"
	"path/filepath"

	"github.com/locklint/locklint/internal/finding"
)

type jsonReport struct {
	Findings []jsonFinding `json:"findings"`
	Errors   []string      `json:"errors"`
}

type jsonFinding struct {
	Rule string `json:"rule"`
	jsonNote
	Package     string     `json:"package"`
	Function    string     `json:"function,omitempty"`
	URL         string     `json:"url"`
	Fingerprint string     `json:"fingerprint"`
	Related     []jsonNote `json:"related,omitempty"`
	Fix         *jsonFix   `json:"fix,omitempty"`
}

type jsonNote struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

type jsonFix struct {
	Message string     `json:"message"`
	Edits   []jsonEdit `json:"edits"`
}

type jsonEdit struct {
	File    string `json:"file"`
	Start   int    `json:"start"`
	End     int    `json:"end"`
	NewText string `json:"newText"`
}

// JSON writes one object, with the findings and the errors.
func JSON(w io.Writer, r *Report) error {
	out := jsonReport{Findings: []jsonFinding{}, Errors: []string{}}
	for _, f := range r.Findings {
		out.Findings = append(out.Findings, r.jsonFinding(f))
	}
	for _, err := range r.Errors {
		out.Errors = append(out.Errors, err.Error())
	}
	return writeJSON(w, out)
}

func (r *Report) jsonFinding(f finding.Finding) jsonFinding {
	out := jsonFinding{
		Rule:        f.Rule,
		jsonNote:    r.jsonNote(f.Note),
		Package:     f.Identity.Package,
		Function:    f.Identity.Function,
		URL:         f.URL,
		Fingerprint: f.Fingerprint(),
	}
	for _, note := range f.Related {
		out.Related = append(out.Related, r.jsonNote(note))
	}
	if f.Fix != nil {
		out.Fix = &jsonFix{Message: f.Fix.Message}
		for _, e := range f.Fix.Edits {
			out.Fix.Edits = append(out.Fix.Edits, jsonEdit{r.slashPath(e.File), e.Start, e.End, e.NewText})
		}
	}
	return out
}

func (r *Report) jsonNote(note finding.Note) jsonNote {
	return jsonNote{r.slashPath(note.File), note.Line, note.Column, note.Message}
}

func (r *Report) slashPath(file string) string { return filepath.ToSlash(r.Path(file)) }

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
