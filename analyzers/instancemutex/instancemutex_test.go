package instancemutex_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/instancemutex"
	"github.com/locklint/locklint/analyzers/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, instancemutex.Analyzer) }
