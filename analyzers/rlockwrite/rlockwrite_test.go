package rlockwrite_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/internal/ruletest"
	"github.com/locklint/locklint/analyzers/rlockwrite"
)

func TestRule(t *testing.T) { ruletest.Run(t, rlockwrite.Analyzer) }
