package format

import (
	"fmt"
	"io"
	"strings"
)

var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C").Replace
)

// GitHub writes a workflow command for each finding, which Actions shows as an annotation.
func GitHub(w io.Writer, r *Report) error {
	var out strings.Builder
	for _, f := range r.Findings {
		lines := []string{f.Rule + ": " + f.Message}
		for _, note := range f.Related {
			lines = append(lines, r.place(note.Location)+": "+note.Message)
		}
		fmt.Fprintf(&out, "::error file=%s,line=%d,col=%d,title=%s::%s\n",
			escapeProperty(r.slashPath(f.File)), f.Line, r.inCharacters(f.Location).Column,
			escapeProperty("locklint "+f.Rule), escapeData(strings.Join(lines, "\n")))
	}
	_, err := io.WriteString(w, out.String())
	return err
}
