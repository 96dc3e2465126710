package ttlunit_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/internal/ruletest"
	"github.com/locklint/locklint/analyzers/ttlunit"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, ttlunit.Analyzer) }
