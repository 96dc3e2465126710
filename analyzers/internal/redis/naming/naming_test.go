package naming_test

import (
	"strings"
	"testing"

	"github.com/locklint/locklint/analyzers/internal/redis/naming"
)

func TestSplit(t *testing.T) {
	for name, want := range map[string]string{
		"GetDLock":    "get d lock",
		"UnLockRoom":  "unlock room",
		"SetNX":       "set nx",
		"JOB_LOCK:%d": "job lock d",
		"blockClock":  "block clock",
		"":            "",
	} {
		if got := strings.Join(naming.Split(name), " "); got != want {
			t.Errorf("Split(%q) = %q, want %q", name, got, want)
		}
	}
}
