package setnxexpire_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/internal/ruletest"
	"github.com/locklint/locklint/analyzers/setnxexpire"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, setnxexpire.Analyzer) }

func TestFixedCodeIsClean(t *testing.T) { ruletest.RunFixed(t, setnxexpire.Analyzer) }
