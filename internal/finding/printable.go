package finding

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable escapes the control characters of text, other than tabs, so that
// quoted source can neither start a line of output nor drive a terminal.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) && r != '\t' {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
