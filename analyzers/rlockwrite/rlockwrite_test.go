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
		{Code: "x.entries[name].hits", Message: "Hits, or a second run of Hit, can be using it meanwhile, under the same read lock"},
	})
}
