package lockleak_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/internal/ruletest"
	"github.com/locklint/locklint/analyzers/lockleak"
)

func TestRule(t *testing.T) { ruletest.Run(t, lockleak.Analyzer) }
