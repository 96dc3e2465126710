package guard

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// origin names the line of locklint that began the panic in progress, for the
// bug report. A panic that was caught and raised again has the first below it.
func origin() (place string) {
	callers := make([]uintptr, 256)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	panicking := false
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.HasPrefix(frame.Function, "runtime.") {
			panicking = panicking || frame.Function == "runtime.gopanic"
		} else if panicking {
			place, panicking = fmt.Sprintf(" (raised at %s/%s:%d)", path.Base(path.Dir(frame.File)), path.Base(frame.File), frame.Line), false
		}
	}
	return place
}
