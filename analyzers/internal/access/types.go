package access

import (
	"go/types"
	"regexp"
	"slices"

	"github.com/locklint/locklint/analyzers/internal/code"
)

// QualifiedName returns "package/path.Name".
func QualifiedName(obj types.Object) string {
	if obj.Pkg() == nil {
		return obj.Name()
	}
	return obj.Pkg().Path() + "." + obj.Name()
}

// TypeName returns the qualified name of t or of what it points to, or "".
func TypeName(t types.Type) string {
	if t == nil {
		return ""
	}
	if named, ok := types.Unalias(code.Deref(t)).(*types.Named); ok {
		return QualifiedName(named.Obj())
	}
	return ""
}

// IsLockMethod reports whether name is that of a method which takes or releases a mutex.
func IsLockMethod(name string) bool {
	return slices.Contains([]string{"Lock", "RLock", "TryLock", "TryRLock", "Unlock", "RUnlock"}, name)
}

// IsMutex reports whether t is, or points to, a mutex and little else.
func IsMutex(t types.Type) bool { return isMutex(t, 0) }

func isMutex(t types.Type, depth int) bool {
	const maxWrappers = 3
	named, ok := types.Unalias(code.Deref(t)).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || depth > maxWrappers {
		return false
	}
	if name := named.Obj().Name(); named.Obj().Pkg().Path() == "sync" {
		return name == "Mutex" || name == "RWMutex" || name == "Locker"
	}
	structure, ok := named.Underlying().(*types.Struct)
	if !ok || !wrapsMutex(named, structure) {
		return false
	}
	for field := range structure.Fields() {
		if isMutex(field.Type(), depth+1) {
			return true
		}
	}
	return false
}

// wrapsMutex reports whether a struct that has a mutex field exists only to
// be that mutex: it has no other field, or a few and a Lock method of its own.
func wrapsMutex(named *types.Named, structure *types.Struct) bool {
	const maxFields = 4
	if n := structure.NumFields(); n == 1 || n > maxFields {
		return n == 1
	}
	for method := range named.Origin().Methods() {
		if method.Name() == "Lock" {
			return true
		}
	}
	return false
}

// IsAggregate reports whether values of t are structs or arrays. Such a value
// has the path of the variable that it was read from.
func IsAggregate(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return true
	}
	return false
}

func stepType(from types.Type, step Step) types.Type {
	if from == nil {
		return nil
	}
	switch step.Kind {
	case Deref:
		return from
	case Select:
		if structure, ok := code.Deref(from).Underlying().(*types.Struct); ok {
			for field := range structure.Fields() {
				if field.Name() == step.Field.Name {
					return field.Type()
				}
			}
		}
	case Elem:
		if container, ok := code.Deref(from).Underlying().(interface{ Elem() types.Type }); ok {
			return container.Elem()
		}
	case Entries, Len, Remainder, Reader:
	}
	return nil
}

// isOnlyALock reports whether t has a Lock method, and no method that uses the lock for work of its own, by their names.
func isOnlyALock(t types.Type) bool {
	named, ok := types.Unalias(code.Deref(t)).(*types.Named)
	if lock, _, _ := types.LookupFieldOrMethod(t, true, nil, "Lock"); !ok || lock == nil {
		return false
	}
	return !slices.ContainsFunc(slices.Collect(named.Origin().Methods()), func(method *types.Func) bool { return !aboutLocking.MatchString(method.Name()) })
}

var aboutLocking = regexp.MustCompile(`(?i)lock|held`)
