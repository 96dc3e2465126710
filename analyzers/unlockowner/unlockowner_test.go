package unlockowner_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/internal/ruletest"
	"github.com/locklint/locklint/analyzers/unlockowner"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, unlockowner.Analyzer) }
