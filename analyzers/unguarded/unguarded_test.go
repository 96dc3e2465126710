package unguarded_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/internal/ruletest"
	"github.com/locklint/locklint/analyzers/unguarded"
)

func TestRule(t *testing.T) { ruletest.Run(t, unguarded.Analyzer) }
