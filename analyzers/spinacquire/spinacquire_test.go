package spinacquire_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/internal/ruletest"
	"github.com/locklint/locklint/analyzers/spinacquire"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, spinacquire.Analyzer) }
