package prove

import (
	"fmt"
	"regexp"
	"strings"
)

// programFrame matches a frame of either twin, in a traceback or a race report.
var programFrame = regexp.MustCompile(`(?m)^ *\S+/(?:buggy|fixed)\.(\S+)\(.*\)\n.*/(\S+\.go:\d+)`)

type frame struct{ function, position string }

// A stack holds the program's own frames, innermost first.
type stack []frame

func parseStack(traceback string) stack {
	var s stack
	for _, match := range programFrame.FindAllStringSubmatch(traceback, -1) {
		// The compiler adds a wrapper for each method value.
		if function := match[1]; !strings.HasSuffix(function, "-fm") {
			s = append(s, frame{function: function, position: match[2]})
		}
	}
	return s
}

func (s stack) innermost() string {
	if len(s) == 0 {
		return ""
	}
	return s[0].function
}

func (s stack) String() string {
	calls := make([]string, len(s))
	for i, f := range s {
		calls[i] = fmt.Sprintf("%s (%s)", f.function, f.position)
	}
	return strings.Join(calls, ", from ")
}
