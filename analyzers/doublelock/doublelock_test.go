package doublelock_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/doublelock"
	"github.com/locklint/locklint/analyzers/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, doublelock.Analyzer) }

func TestFixedCodeIsClean(t *testing.T) { ruletest.RunFixed(t, doublelock.Analyzer) }

func TestEvidenceShowsTheCallChain(t *testing.T) {
	ruletest.RunEvidence(t, doublelock.Analyzer, []ruletest.Note{
		{Code: "t.mu.Lock()", Message: "t.mu is locked here"},
		{Code: "t.Cash() == 0", Message: "isEmpty calls Till.Cash"},
		{Code: "t.mu.RLock()", Message: "Cash read-locks t.mu"},
	})
}
