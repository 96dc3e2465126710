package lockorder_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/internal/ruletest"
	"github.com/locklint/locklint/analyzers/lockorder"
)

func TestRule(t *testing.T) { ruletest.Run(t, lockorder.Analyzer) }
