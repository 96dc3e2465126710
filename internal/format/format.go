// Package format writes findings for people and for other programs.
package format

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"unicode/utf8"

	"github.com/locklint/locklint/internal/finding"
)

// A Report is the outcome of a run, and how to present it.
type Report struct {
	Findings []finding.Finding
	// Errors say why the analysis is incomplete.
	Errors  []error
	Version string
	// Dir is the directory that paths are relative to.
	Dir string
	// Excerpts and Color are for a terminal.
	Excerpts, Color bool

	lines map[string][][]byte
}

// A Format renders a report.
type Format func(io.Writer, *Report) error

// ByName holds every format.
var ByName = map[string]Format{"text": Text, "json": JSON, "sarif": SARIF, "github": GitHub}

// Path spells file relative to Dir, unless it lies so far outside that its absolute path is shorter.
func (r *Report) Path(file string) string {
	if relative, err := filepath.Rel(r.Dir, file); err == nil && len(relative) < len(file) {
		return relative
	}
	return file
}

func (r *Report) place(l finding.Location) string {
	l.File = finding.Printable(r.Path(l.File))
	return l.String()
}

// line returns a line of source, or nil: a //line directive may name a file that does not exist.
func (r *Report) line(file string, number int) []byte {
	if r.lines == nil {
		r.lines = map[string][][]byte{}
	}
	if r.lines[file] == nil {
		text, _ := os.ReadFile(file)
		r.lines[file] = bytes.Split(text, []byte("\n"))
	}
	if number < 1 || number > len(r.lines[file]) {
		return nil
	}
	return bytes.TrimSuffix(r.lines[file][number-1], []byte("\r"))
}

// inCharacters converts the columns of l from bytes to code points.
func (r *Report) inCharacters(l finding.Location) finding.Location {
	convert := func(line, column int) int {
		if text := r.line(l.File, line); 0 < column && column-1 <= len(text) {
			return utf8.RuneCount(text[:column-1]) + 1
		}
		return column
	}
	l.Column, l.EndColumn = convert(l.Line, l.Column), convert(l.EndLine, l.EndColumn)
	return l
}
