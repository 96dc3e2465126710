package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/locklint/locklint/analyzers/badunlock"
	"github.com/locklint/locklint/analyzers/doublelock"
	"github.com/locklint/locklint/analyzers/instancemutex"
	"github.com/locklint/locklint/analyzers/localmutex"
	"github.com/locklint/locklint/analyzers/lockleak"
	"github.com/locklint/locklint/analyzers/lockorder"
	"github.com/locklint/locklint/analyzers/lockwait"
	"github.com/locklint/locklint/analyzers/rlockwrite"
	"github.com/locklint/locklint/analyzers/unguarded"
)

// mutexRules check locks within one process, the most specific first.
var mutexRules = []*analysis.Analyzer{
	localmutex.Analyzer,
	instancemutex.Analyzer,
	badunlock.Analyzer,
	doublelock.Analyzer,
	lockleak.Analyzer,
	lockwait.Analyzer,
	lockorder.Analyzer,
	rlockwrite.Analyzer,
	unguarded.Analyzer,
}
