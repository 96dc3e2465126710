package callers

import (
	"regexp"
	"slices"
	"strings"

	"github.com/locklint/locklint/analyzers/internal/effects"
)

// When a function is called is up to packages that are out of view. Its name is the only sign of it.
var (
	setUpName     = regexp.MustCompile(`^(?i:init|initiali[sz]e|bootstrap|setup|configure|register|start|open)([A-Z_]|$)`)
	lifecycleName = regexp.MustCompile(`^(Init|Initiali[sz]e|Setup|Configure|Open|Connect|Start|Run|Serve|Listen|Close|Stop|Shutdown|Destroy)([A-Z_]|$)|Init$|^Release$`)
	occasionName  = regexp.MustCompile(`^(Parse|Load|Commit|Finish|Reset|On)([A-Z_]|$)`)
)

// IsConstructor reports whether f is a plain function that makes a new object, which is how programs set up.
func IsConstructor(f *effects.Func) bool {
	return f.Body.Signature.Recv() == nil && f.Body.Parent() == nil && (strings.HasPrefix(f.Name, "New") || strings.HasPrefix(f.Name, "new"))
}

// IsSetUp reports whether f runs once before its object is in use.
func IsSetUp(f *effects.Func) bool { return setUpName.MatchString(f.Body.Name()) }

// IsTearDown reports whether f runs once its object is out of use.
func IsTearDown(f *effects.Func) bool {
	return slices.Contains([]string{"Close", "Shutdown", "Destroy"}, f.Body.Name())
}

// IsLifecycle reports whether f is an exported function that starts or stops something.
func IsLifecycle(f *effects.Func) bool { return lifecycleName.MatchString(f.Body.Name()) }

// IsPhase reports whether f is an exported function that its callers run at a
// moment of their choosing: to set up, to tear down, or as a callback.
func IsPhase(f *effects.Func) bool { return IsLifecycle(f) || occasionName.MatchString(f.Body.Name()) }
