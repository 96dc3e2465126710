package racyacquire_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/internal/ruletest"
	"github.com/locklint/locklint/analyzers/racyacquire"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, racyacquire.Analyzer) }
