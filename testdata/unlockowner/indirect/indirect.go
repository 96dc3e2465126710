// Package indirect imports neither the client nor the package that wraps it.
package indirect

import (
	"time"

	"fixtures/distributed/app"
	"fixtures/unlockowner"
)

func run(a app.App, work func()) {
	if ok, _ := a.Store.Add("belt", 1, time.Minute); ok {
		defer a.Store.Forget("belt") // want "Forget .* releases"
		work()
	}
}

// The mistake has been reported in the package that makes it.
func usesPair(work func()) {
	if unlockowner.LockShelf("low") {
		defer unlockowner.UnLockShelf("low")
		work()
	}
}
