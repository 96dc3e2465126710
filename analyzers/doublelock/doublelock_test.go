package doublelock_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/doublelock"
	"github.com/locklint/locklint/analyzers/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, doublelock.Analyzer) }
