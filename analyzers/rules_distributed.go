package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers/nottl"
	"github.com/locklint/locklint/analyzers/racyacquire"
	"github.com/locklint/locklint/analyzers/releasectx"
	"github.com/locklint/locklint/analyzers/setnxexpire"
	"github.com/locklint/locklint/analyzers/spinacquire"
	"github.com/locklint/locklint/analyzers/ttlunit"
	"github.com/locklint/locklint/analyzers/uncheckedlock"
	"github.com/locklint/locklint/analyzers/unlockowner"
)

// distributedRules check locks between processes, the most specific first.
var distributedRules = []*analysis.Analyzer{
	setnxexpire.Analyzer,
	racyacquire.Analyzer,
	uncheckedlock.Analyzer,
	ttlunit.Analyzer,
	nottl.Analyzer,
	unlockowner.Analyzer,
	releasectx.Analyzer,
	spinacquire.Analyzer,
}
