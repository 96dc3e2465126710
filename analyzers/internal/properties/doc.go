// Package properties has only tests. They check that the verdicts of the mutex
// rules depend on what code does, and not on how it is named or arranged.
package properties
