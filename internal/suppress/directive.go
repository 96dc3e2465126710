package suppress

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A directive is a comment addressed to locklint, such as
//
//	//locklint:ignore rule[,rule] reason
type directive struct {
	verb   string
	rules  []string
	reason string
}

// A space after the slashes is accepted only before "ignore": other prose may well begin with the tool's name.
var directiveSyntax = regexp.MustCompile(`^//(?:locklint:(\w+)|\s*locklint:\s*(ignore))\b\s*((?:[^\s,]+\s*,\s*)*[^\s,]*)(.*)`)

func parseDirective(comment string) (directive, bool) {
	match := directiveSyntax.FindStringSubmatch(comment)
	if match == nil {
		return directive{}, false
	}
	d := directive{verb: match[1] + match[2], rules: splitList(match[3])}
	// Punctuation alone, as in "rule //" or "rule --", gives no reason.
	if strings.ContainsFunc(match[4], func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
		d.reason = strings.TrimSpace(match[4])
	}
	return d, true
}

var nolintSyntax = regexp.MustCompile(`^//[/ ]*nolint(?:$|\s|:([^/]*))`)

// isNolint reports whether golangci-lint would apply the comment to locklint.
func isNolint(comment string) bool {
	match := nolintSyntax.FindStringSubmatchIndex(comment)
	if match == nil {
		return false
	}
	if match[2] < 0 {
		return true // It names no linter, and so means them all.
	}
	linters := splitList(strings.ToLower(comment[match[2]:match[3]]))
	return slices.Contains(linters, "locklint") || slices.Contains(linters, "all")
}

func splitList(list string) (items []string) {
	for item := range strings.SplitSeq(list, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
