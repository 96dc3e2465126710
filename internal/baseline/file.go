package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/locklint/locklint/internal/atomicfile"
)

// version is that of the file format. Every later release must read every earlier version.
const version = 1

// Read reads the baseline in the named file.
func Read(name string) (Baseline, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("reading the baseline: %w", err)
	}
	b, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("baseline %s %w", name, err)
	}
	return b, nil
}

func parse(data []byte) (Baseline, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, damaged(err)
	}
	var header struct{ Version int }
	if err := json.Unmarshal(data, &header); err != nil {
		return nil, damaged(withLine(err, data))
	}
	if header.Version > version {
		return nil, fmt.Errorf("has format version %d, but this locklint reads only up to version %d: upgrade locklint", header.Version, version)
	}
	var body struct{ Findings Baseline }
	if err := json.Unmarshal(data, &body); err != nil {
		return nil, damaged(err)
	}
	if header.Version < 1 || body.Findings == nil {
		return nil, damaged(errors.New(`it needs a "version" and a list of "findings"`))
	}
	for i, entry := range body.Findings {
		if entry.Package == "" || entry.Rule == "" || entry.Count < 1 {
			return nil, damaged(fmt.Errorf(`entry %d needs a "package", a "rule" and a positive "count"`, i+1))
		}
	}
	return body.Findings, nil
}

func damaged(cause error) error {
	return fmt.Errorf("is damaged: %w; restore it, or write it again with -write-baseline", cause)
}

func withLine(err error, data []byte) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	}
	return err
}

// Write replaces the named file with b, atomically.
func (b Baseline) Write(name string) error {
	data, err := b.encode()
	if err == nil {
		err = atomicfile.Write(name, data)
	}
	if err != nil {
		return fmt.Errorf("writing the baseline %s: %w", name, err)
	}
	return nil
}

// encode gives each entry one line, so that a diff shows one line for each finding.
func (b Baseline) encode() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	fmt.Fprintf(&out, "{\n  \"version\": %d,\n  \"findings\": [", version)
	for i, entry := range b {
		if i > 0 {
			out.WriteByte(',')
		}
		out.WriteString("\n    ")
		if err := encoder.Encode(entry); err != nil {
			return nil, err
		}
		out.Truncate(out.Len() - len("\n"))
	}
	out.WriteString("\n  ]\n}\n")
	return out.Bytes(), nil
}
