package client

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/locklint/locklint/analyzers/internal/code"
)

var setNXName = regexp.MustCompile(`^(?i:setnx(ex|ctx|context|with(ttl|expire|expiration))?)$`)

// IsSetNX reports whether method is an interface's SETNX, by name and signature.
func IsSetNX(method *types.Func) bool {
	recv := method.Signature().Recv()
	return recv != nil && len(method.Name()) >= len("setnx") && strings.EqualFold(method.Name()[:len("setnx")], "setnx") &&
		types.IsInterface(recv.Type()) && setNXName.MatchString(method.Name()) && len(keyFirst(method)) >= 2
}

// Presume describes a method of an interface whose implementation is out of
// sight. An interface that has a SetNX speaks Redis, so its names are commands.
func Presume(iface *types.Interface, method *types.Func) *Function {
	params := keyFirst(method)
	if len(params) == 0 || !slices.ContainsFunc(slices.Collect(iface.Methods()), IsSetNX) {
		return nil
	}
	var template string
	switch name := strings.ToLower(method.Name()); {
	case IsSetNX(method):
		template = "SETNX $0 $1" + ttlOption(params)
	case name == "set" && len(params) >= 2:
		template = "SET $0 $1" + ttlOption(params)
	case name == "del" || name == "delete" || name == "unlink":
		template = "DEL $0"
	case (name == "expire" || name == "pexpire") && len(params) == 2 && code.Is(params[1], "time", "Duration"):
		template = "NSEXPIRE $0 $1"
	case name == "expire" || name == "pexpire" || name == "expireat":
		template = "EXPIREAT $0 $1"
	case name == "eval" && len(params) == 3:
		template = "RUN $0 $1 $2"
	case slices.Contains([]string{"get", "getset", "exists", "ttl", "incr"}, name):
		template = name + " $0 $1"
	default:
		return nil
	}
	if method.Signature().Variadic() && len(params) == 1 {
		template = strings.Replace(template, "$0", "$0...", 1)
	}
	return &Function{fn: method, template: template, Presumed: true}
}

// ttlOption reads a third parameter as the TTL, in an unknown unit unless it is a Duration.
func ttlOption(params []types.Type) string {
	switch {
	case len(params) < 3:
		return ""
	case code.Is(params[2], "time", "Duration"):
		return " NS $2"
	}
	return " AT $2"
}

// keyFirst returns the parameters other than contexts, if the first is a key.
func keyFirst(method *types.Func) []types.Type {
	var params []types.Type
	for param := range method.Signature().Params().Variables() {
		if !code.Is(param.Type(), "context", "Context") {
			params = append(params, param.Type())
		}
	}
	if len(params) == 0 {
		return nil
	}
	key := params[0]
	if keys, ok := key.(*types.Slice); ok && method.Signature().Variadic() {
		key = keys.Elem()
	}
	if !code.IsBasic(key, types.IsString) {
		return nil
	}
	return params
}
