package prove

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Exit statuses of a test binary.
const (
	statusFailed = 1
	statusFatal  = 2
	statusRace   = 66
)

// raceAccess matches each of the two conflicting accesses in a race report.
var raceAccess = regexp.MustCompile(`(?m)^((?:Previous )?(?:[Rr]ead|[Ww]rite)) at .*\n((?:.+\n)+)`)

// A Symptom is the way in which a buggy program must fail. Failing in any
// other way, by a timeout for example, proves nothing.
type Symptom struct {
	name              string
	needsRaceDetector bool
	// find reports whether the symptom shows, with any evidence the check did not log.
	find func(outcome) (evidence []string, ok bool)
}

// Race is a race report between accesses in the two named functions, such as "(*Cache).Get".
func Race(one, other string) Symptom {
	want := []string{one, other}
	slices.Sort(want)
	return Symptom{
		name:              fmt.Sprintf("a data race between %s and %s", one, other),
		needsRaceDetector: true,
		find: func(o outcome) ([]string, bool) {
			evidence := []string{"WARNING: DATA RACE"}
			var got []string
			for _, access := range raceAccess.FindAllStringSubmatch(o.output, -1) {
				stack := parseStack(access[2])
				got = append(got, stack.innermost())
				evidence = append(evidence, fmt.Sprintf("%s in %s", strings.ToLower(access[1]), stack))
			}
			slices.Sort(got)
			return evidence, o.status == statusRace && slices.Equal(got, want)
		},
	}
}

// Fatal is the runtime ending the process with the message, below the named function.
func Fatal(message, function string) Symptom {
	headline := "fatal error: " + message
	return Symptom{
		name: fmt.Sprintf("%q in %s", headline, function),
		find: func(o outcome) ([]string, bool) {
			_, traceback, died := strings.Cut(o.output, headline)
			stack := parseStack(traceback)
			evidence := []string{fmt.Sprintf("%s in %s", headline, stack)}
			return evidence, died && o.status == statusFatal && stack.innermost() == function
		},
	}
}

// Deadlock is [Steps] finding goroutines blocked for good at each of the given
// places, such as "sync.Mutex.Lock in (*Cache).Len".
func Deadlock(places ...string) Symptom {
	var messages []string
	for _, place := range places {
		messages = append(messages, deadlockPrefix+place+" ")
	}
	return Failure(messages...)
}

// Failure is the check failing with all of the messages.
func Failure(messages ...string) Symptom {
	return Symptom{
		name: fmt.Sprintf("a failure with %q", messages),
		find: func(o outcome) ([]string, bool) {
			missing := func(message string) bool { return !strings.Contains(o.output, message) }
			return nil, o.status == statusFailed && !slices.ContainsFunc(messages, missing)
		},
	}
}
