package baseline

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const sample = `{
  "version": 1,
  "findings": [
    {"package":"app","file":"größe.go","function":"F","rule":"lockleak","code":"return a<b&&\"ü\"","count":2}
  ]
}
`

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	want := Baseline{{"app", "größe.go", "F", "lockleak", `return a<b&&"ü"`, 2}}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"as written":     sample,
		"CRLF and a BOM": "\uFEFF" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"UTF-16":         utf16,
		"reformatted":    strings.NewReplacer(`":`, `" : `, "  ", "\t").Replace(strings.TrimSpace(sample)),
	} {
		if got, err := parse([]byte(text)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

var refused = map[string]string{
	"":                                     "damaged",
	"null":                                 "damaged",
	`{"version":1}`:                        `list of "findings"`,
	`{"findings":[]}`:                      `"version"`,
	`{"version":1,"findings":[{}]}`:        "entry 1",
	`{"version":1,"findings":{}}`:          "damaged",
	`{"version":7,"findings":{"new":1}}`:   "upgrade locklint",
	"{\n<<<<<<< HEAD\n" + sample:           "line 2",
	sample + sample:                        "line 7",
	strings.Replace(sample, "2}", "0}", 1): "positive",
}

func TestRefusals(t *testing.T) {
	for text, want := range refused {
		if _, err := parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("parse(%q): got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	for text := range refused {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		read, err := parse(data)
		if err != nil {
			return
		}
		written, err := read.encode()
		if err != nil {
			t.Fatal(err)
		}
		if again, err := parse(written); err != nil || !slices.Equal(again, read) {
			t.Errorf("%v was written and read back as %v, %v", read, again, err)
		}
	})
}
