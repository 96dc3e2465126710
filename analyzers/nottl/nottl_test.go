package nottl_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/internal/ruletest"
	"github.com/locklint/locklint/analyzers/nottl"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, nottl.Analyzer) }
