package rlockwrite_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/internal/ruletest"
	"github.com/locklint/locklint/analyzers/rlockwrite"
)

func TestRule(t *testing.T) { ruletest.Run(t, rlockwrite.Analyzer) }

func TestEvidence(t *testing.T) {
	ruletest.RunEvidence(t, rlockwrite.Analyzer, []ruletest.Note{
		{Code: "x.mu.RLock()", Message: "x.mu is read-locked here"},
		{Code: "e.hits++ // want `is written while x.mu is only read-locked`", Message: "Hit can be using it meanwhile, under the same read lock"},
	})
}
