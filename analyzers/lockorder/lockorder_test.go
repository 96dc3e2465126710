package lockorder_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/internal/ruletest"
	"github.com/locklint/locklint/analyzers/lockorder"
)

func TestRule(t *testing.T) { ruletest.Run(t, lockorder.Analyzer) }

func TestEvidenceShowsEveryPathOfTheCycle(t *testing.T) {
	ruletest.RunEvidence(t, lockorder.Analyzer, []ruletest.Note{
		{Code: "scissors.Lock()", Message: "scissors is locked here"},
		{Code: "paper.Lock()", Message: "fold locks paper"},
		{Code: "paper.Lock()", Message: "meanwhile Wrap holds paper"},
		{Code: "rock.Lock()", Message: "Wrap locks rock"},
		{Code: "rock.Lock()", Message: "meanwhile Blunt holds rock"},
		{Code: "scissors.Lock()", Message: "Blunt locks scissors"},
	})
}
