package lockorder_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/internal/ruletest"
	"github.com/locklint/locklint/analyzers/lockorder"
)

func TestRule(t *testing.T) { ruletest.Run(t, lockorder.Analyzer) }

func TestEvidenceShowsEveryPathOfTheCycle(t *testing.T) {
	ruletest.RunEvidence(t, lockorder.Analyzer, []ruletest.Note{
		{Code: "paper.Lock()", Message: "paper is locked here"},
		{Code: "rock.Lock()", Message: "meanwhile Blunt holds rock"},
		{Code: "scissors.Lock()", Message: "Blunt locks scissors"},
		{Code: "scissors.Lock()", Message: "meanwhile Cut holds scissors"},
		{Code: "fold()", Message: "Cut calls fold"},
		{Code: "paper.Lock()", Message: "fold locks paper"},
	})
}
