package term

import (
	"slices"
	"strings"
	"unicode"
)

// A Template is a key with its variable parts left out, such as "lock:*".
// Keys built in different functions may be the same if their templates are.
type Template string

const hole = "*"

// Template reduces the key t.
func (t *Term) Template() Template {
	resolved := t.Resolve()
	if resolved.Kind == Field {
		return Template("{" + resolved.Name + "}")
	}
	return Template(resolved.pattern())
}

func (t *Term) pattern() string {
	parts := make([]string, len(t.Args))
	if t.Kind != Field && t.Kind != Record {
		for i, arg := range t.Args {
			parts[i] = arg.pattern()
		}
	}
	switch t.Kind {
	case Text:
		return t.Name
	case Global:
		return "{" + t.Label + "}"
	case Concat, List, Spread:
		return strings.Join(parts, "")
	case Choice:
		slices.Sort(parts)
		return strings.Join(slices.Compact(parts), "|")
	case Call:
		// A helper that is not looked into still tells its keys from others.
		if joined := strings.Join(parts, ""); Template(joined).Distinct() || strings.Contains(strings.ToLower(t.Label), "key") {
			return "{" + t.Label + joined + "}"
		}
	default:
	}
	return hole
}

// Distinct reports whether the template says anything about which key it is.
func (t Template) Distinct() bool { return strings.ContainsFunc(string(t), unicode.IsLetter) }

// Names returns the literals and the names that t is made of.
func (t *Term) Names() []string {
	var names []string
	collect := func(part *Term) bool {
		if part.Kind == Text {
			names = append(names, part.Name)
		}
		names = append(names, part.Label)
		return false
	}
	t.Contains(collect)
	t.Resolve().Contains(collect)
	return names
}
