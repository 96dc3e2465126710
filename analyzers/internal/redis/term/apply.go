package term

import (
	"regexp"
	"slices"
	"strings"
)

// index names the Call that stands for an element of a list.
const index = "[]"

// Index returns element i of list. Past the end of a known list it is nil.
func Index(list *Term, i int) *Term {
	if list.Kind == Choice {
		return list.each(func(alt *Term) *Term { return Index(alt, i) })
	}
	if list.Kind == List && i < len(list.Args) && !slices.ContainsFunc(list.Args[:i+1], isSpread) {
		return list.Args[i]
	}
	if _, ok := closed(list); ok {
		return Zero()
	}
	return node(Term{Kind: Call, Name: index, Label: list.Label, Args: []*Term{list, Num(float64(i))}})
}

// folds compute the functions that keys and TTLs are made with. Each returns
// nil while it knows too little about the arguments.
var folds = map[string]func(args []*Term) *Term{
	"fmt.Sprintf":                  sprintf,
	"fmt.Sprint":                   func(args []*Term) *Term { return joinList(args[0], String("")) },
	"strings.Join":                 func(args []*Term) *Term { return joinList(args[0], args[1]) },
	"path.Join":                    func(args []*Term) *Term { return joinList(args[0], String("/")) },
	"strconv.Itoa":                 first,
	"strconv.FormatInt":            first,
	"strconv.FormatUint":           first,
	"strings.TrimSpace":            first,
	"math.Ceil":                    first,
	"math.Floor":                   first,
	"math.Round":                   first,
	"(time.Duration).Nanoseconds":  scale(1),
	"(time.Duration).Microseconds": scale(1e-3),
	"(time.Duration).Milliseconds": scale(1e-6),
	"(time.Duration).Seconds":      scale(1e-9),
	"(time.Duration).Minutes":      scale(1e-9 / 60),
}

// Apply returns the result of call, which gives the function's Name and Args.
func Apply(call Term) *Term {
	if call.Name == index {
		return Index(call.Args[0], int(call.Args[1].Number))
	}
	if fold := folds[call.Name]; fold != nil {
		if folded := fold(call.Args); folded != nil {
			return folded
		}
	}
	call.Kind = Call
	return node(call)
}

func first(args []*Term) *Term { return args[0] }

func scale(factor float64) func([]*Term) *Term {
	return func(args []*Term) *Term { return Times(args[0], factor) }
}

func isSpread(t *Term) bool { return t.Kind == Spread }

// closed returns the elements of list if all of them are known.
func closed(list *Term) ([]*Term, bool) {
	return list.Args, list.Kind == Nil || list.Kind == List && !slices.ContainsFunc(list.Args, isSpread)
}

func joinList(list, separator *Term) *Term {
	elements, ok := closed(list)
	if !ok {
		return nil
	}
	var parts []*Term
	for i, element := range elements {
		if i > 0 {
			parts = append(parts, separator)
		}
		parts = append(parts, element)
	}
	return Join(parts...)
}

var verb = regexp.MustCompile(`%[-+# 0-9.]*[a-zA-Z%]`)

func sprintf(args []*Term) *Term {
	format := args[0]
	operands, ok := closed(args[1])
	if !ok || format.Kind != Text || strings.Contains(format.Name, "%[") {
		return nil
	}
	var parts []*Term
	done := 0
	for _, span := range verb.FindAllStringIndex(format.Name, -1) {
		if span[0] > done {
			parts = append(parts, String(format.Name[done:span[0]]))
		}
		done = span[1]
		switch {
		case format.Name[done-1] == '%':
			parts = append(parts, String("%"))
		case len(operands) == 0:
			return nil
		default:
			parts, operands = append(parts, operands[0]), operands[1:]
		}
	}
	if done < len(format.Name) {
		parts = append(parts, String(format.Name[done:]))
	}
	return Join(parts...)
}
