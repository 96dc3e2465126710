package badunlock_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/badunlock"
	"github.com/locklint/locklint/analyzers/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, badunlock.Analyzer) }

func TestFixedCodeIsClean(t *testing.T) { ruletest.RunFixed(t, badunlock.Analyzer) }
