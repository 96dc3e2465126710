package format

import (
	"fmt"
	"io"
	"strings"

	"github.com/locklint/locklint/internal/finding"
)

// Select Graphic Rendition codes.
const (
	bold  = "1"
	faint = "2"
	red   = "1;31"
	cyan  = "36"
)

// Text writes "path:line:col: rule: message" and a line for each piece of
// evidence, as go vet does. With Excerpts it shows the source under each.
func Text(w io.Writer, r *Report) error {
	var out strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintf(&out, "%s: %s: %s\n", r.paint(bold, r.place(f.Location)), r.paint(red, f.Rule), f.Message)
		r.excerpt(&out, f.Location, red)
		for _, note := range f.Related {
			fmt.Fprintf(&out, "%s: \t%s\n", r.paint(cyan, r.place(note.Location)), note.Message)
			r.excerpt(&out, note.Location, cyan)
		}
		if r.Excerpts {
			out.WriteByte('\n')
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (r *Report) excerpt(out *strings.Builder, l finding.Location, color string) {
	if !r.Excerpts {
		return
	}
	line := string(r.line(l.File, l.Line))
	if l.Column > len(line) {
		return
	}
	// Keeping the tabs puts the caret in its column at any tab width.
	indent := strings.Map(func(c rune) rune {
		if c == '\t' {
			return c
		}
		return ' '
	}, finding.Printable(line[:l.Column-1]))
	fmt.Fprintf(out, "%s %s\n", r.paint(faint, fmt.Sprintf("%5d |", l.Line)), finding.Printable(line))
	fmt.Fprintf(out, "%s %s%s\n", r.paint(faint, "      |"), indent, r.paint(color, "^"))
}

func (r *Report) paint(code, text string) string {
	if !r.Color {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}
