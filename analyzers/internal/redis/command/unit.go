package command

import (
	"math"
	"time"

	"github.com/locklint/locklint/analyzers/internal/redis/naming"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
)

// Intended returns the unit that the amount evidently counts in, if that is not
// the one it is sent in. A bare number counts in something larger than
// nanoseconds, for which it returns seconds.
func (t TTL) Intended() (unit time.Duration, wrong bool) {
	if t.Amount == nil || t.Unit == 0 {
		return 0, false
	}
	// A field's name says more than its unknown content, and less than a known one.
	amount := t.Amount.Resolve()
	if !amount.Always(func(alt *term.Term) bool { return alt.Kind == term.Number }) {
		amount = t.Amount
	}
	wrong = amount.Always(func(alt *term.Term) bool {
		unit = countsIn(alt, t.Unit)
		ratio := float64(unit) / float64(t.Unit)
		return unit != 0 && (ratio >= 999 || ratio <= 1.0/999)
	})
	return unit, wrong
}

// countsIn returns the unit of amount, or zero if nothing speaks against sent.
func countsIn(amount *term.Term, sent time.Duration) time.Duration {
	if n, ok := amount.AsNumber(); ok {
		return constantCountsIn(n, sent)
	}
	factor := 1.0
	if amount.Kind == term.Scaled {
		amount, factor = amount.Args[0], amount.Number
	}
	switch {
	case factor > 1 || factor <= 0: // Durations from a config file often hold a bare count.
		return 0
	case amount.Duration:
		return time.Duration(math.Round(1 / factor))
	case factor == 1 && sent == time.Nanosecond:
		return namedUnit(amount.Label)
	}
	return 0
}

func constantCountsIn(n float64, sent time.Duration) time.Duration {
	const tenthOfASecond = 1e8
	switch {
	case sent == time.Nanosecond && n >= 1 && n < float64(time.Millisecond):
		return time.Second
	case sent != time.Nanosecond && n >= 5*tenthOfASecond && math.Mod(n, tenthOfASecond) == 0:
		return time.Nanosecond
	}
	return 0
}

func namedUnit(label string) time.Duration {
	words := naming.Split(label)
	switch {
	case words.Any(naming.Vocabulary{"second", "seconds", "sec", "secs"}):
		return time.Second
	case words.Any(naming.Vocabulary{"ms", "milli", "millis", "millisecond", "milliseconds"}):
		return time.Millisecond
	case words.Any(naming.Vocabulary{"minute", "minutes", "mins"}):
		return time.Minute
	}
	return 0
}

// Overflows reports whether a constant TTL is a Duration that was multiplied by a unit again.
func (t TTL) Overflows() bool {
	return t.Amount != nil && t.Unit == time.Nanosecond && t.Amount.Resolve().Always(func(amount *term.Term) bool {
		return amount.Kind == term.Number && amount.Number >= float64(time.Second)*float64(time.Second)
	})
}
