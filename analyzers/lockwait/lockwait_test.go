package lockwait_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/internal/ruletest"
	"github.com/locklint/locklint/analyzers/lockwait"
)

func TestRule(t *testing.T) { ruletest.Run(t, lockwait.Analyzer) }
