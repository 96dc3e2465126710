package localmutex_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/internal/ruletest"
	"github.com/locklint/locklint/analyzers/localmutex"
)

func TestRule(t *testing.T) { ruletest.Run(t, localmutex.Analyzer) }

func TestFixedCodeIsClean(t *testing.T) { ruletest.RunFixed(t, localmutex.Analyzer) }
