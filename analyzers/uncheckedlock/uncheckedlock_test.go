package uncheckedlock_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/internal/ruletest"
	"github.com/locklint/locklint/analyzers/uncheckedlock"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, uncheckedlock.Analyzer) }
