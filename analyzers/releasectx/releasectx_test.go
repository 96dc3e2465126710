package releasectx_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/internal/ruletest"
	"github.com/locklint/locklint/analyzers/releasectx"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, releasectx.Analyzer) }
