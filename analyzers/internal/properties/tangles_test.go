package properties

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/checker"
)

var tangles = flag.Int("tangles", 40, "how many random packages to lint")

// Nobody writes such programs, but somebody writes each of their parts.
func TestRandomProgramsAreAnalysedAlike(t *testing.T) {
	files := map[string]string{}
	for seed := range *tangles {
		files[fmt.Sprintf("seed%d/tangle.go", seed)] = tangle(seeded(seed))
	}
	pkgs := load(t, writeModule(t, files), "./...")
	findings := lint(t, pkgs, nil)
	if len(findings) == 0 {
		t.Fatal("the programs have no findings to compare")
	}
	if again := lint(t, pkgs, &checker.Options{Sequential: true}); !slices.Equal(again, findings) {
		compare(t, count(again, describe), count(findings, describe))
		t.Fatal("the findings or their order changed")
	}
}

const tangleHeader = `package tangle

import "sync"

type Knot struct {
	mu       sync.Mutex
	rw       sync.RWMutex
	shared   *sync.Mutex
	locker   sync.Locker
	cond     *sync.Cond
	once     sync.Once
	wg       sync.WaitGroup
	on, off  bool
	size     int
	next, up *Knot
	all      map[int]*Knot
	inbox    chan *Knot
	hook     func()
	boxed    any
}

var root = newKnot()

func newKnot() *Knot               { return &Knot{all: map[int]*Knot{}, inbox: make(chan *Knot)} }
func same[T any](value T) T        { return value }
func (k *Knot) isOn() bool         { return k.on }
func (k *Knot) following() *Knot   { return k.next }
func (k *Knot) child() *Knot       { return &Knot{up: k, shared: k.shared, all: k.all} }
func (k *Knot) hold() func()       { k.mu.Lock(); return k.mu.Unlock }
func (k *Knot) with(action func()) { k.rw.RLock(); defer k.rw.RUnlock(); action() }
`

// grammar lists what each {name} can become. The first choice of each ends the recursion.
var grammar = map[string][]string{
	"var":   {"k", "a", "b", "c", "other", "root"},
	"knot":  {"{var}", "{var}", "{var}", "{knot}.next", "{knot}.up", "{knot}.following()", "{knot}.child()", "{knot}.all[{int}]", "same({knot})", "pick()", "(<-{knot}.inbox)", "{knot}.boxed.(*Knot)", "{knot}.{step}({knot})"},
	"step":  {"A", "B", "Start", "c", "d", "e"},
	"flag":  {"flag", "{knot}.on", "{knot}.off"},
	"bool":  {"{flag}", "!{flag}", "{flag} == {flag}", "{flag} != false", "{knot}.isOn()", "!test()", "({bool} && {bool})", "({bool} || {bool})", "{knot} == nil", "{int} < {int}", "same({bool})", "{mutex}.TryLock()"},
	"int":   {"{var}.size", "1", "len({knot}.all)", "{knot}.size % 4"},
	"mutex": {"{var}.mu", "{knot}.mu", "{knot}.rw", "{knot}.shared"},
	"func":  {"{var}.hook", "undo", "func() {\n{block}}", "{knot}.hold()", "{mutex}.Unlock", "same({func})"},
	"block": {"{statement}\n", "{statement}\n{block}", "{statement}\n{statement}\n{block}"},
	"statement": {
		"{var}.size++", "{flag} = {bool}", "{flag} = {bool}", "{var} = {knot}", "{knot}.next = {knot}", "{knot}.up = {knot}", "*{knot} = *{knot}",
		"{knot}.shared = &{knot}.mu", "{knot}.shared = {knot}.shared", "{knot}.locker = {knot}.rw.RLocker()", "{knot}.cond = sync.NewCond({knot}.locker)", "{knot}.locker = {knot}.cond.L",
		"{knot}.all[{int}] = {knot}", "delete({knot}.all, {int})", "{knot}.all = {knot}.all", "{knot}.boxed = {knot}", "{knot}.hook = {func}", "undo = {func}",
		"{mutex}.Lock()", "{mutex}.Unlock()", "defer {mutex}.Unlock()", "k.mu.Lock()\n{block}k.mu.Unlock()", "k.rw.RLock()\n{block}k.rw.RUnlock()",
		"{knot}.locker.Lock()", "{knot}.locker.Unlock()", "{knot}.cond.Wait()", "{knot}.wg.Go({func})", "{knot}.wg.Wait()", "{knot}.once.Do({func})", "{knot}.inbox <- {knot}",
		"{func}()", "defer {func}()", "go {func}()", "{knot}.with({func})", "{knot}.{step}({knot})", "go {knot}.{step}({knot})",
		"if {bool} {\n{block}}", "if {bool} {\n{block}} else {\n{block}}", "for {bool} {\n{block}}", "for _, a = range {knot}.all {\n{block}}",
	},
}

var placeholder = regexp.MustCompile(`\{[a-z]+\}`)

func expand(random *rand.Rand, text string, depth int) string {
	const maxDepth = 9
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		choices := grammar[strings.Trim(name, "{}")]
		if depth >= maxDepth && name != "{var}" {
			choices = choices[:1]
		}
		return expand(random, choices[random.IntN(len(choices))], depth+1)
	})
}

func tangle(random *rand.Rand) string {
	var text strings.Builder
	text.WriteString(tangleHeader)
	for _, name := range grammar["step"] {
		text.WriteString("\nfunc (k *Knot) " + name + expand(random, `(other *Knot) *Knot {
a, b, c := newKnot(), &Knot{}, k.child()
var flag bool
var undo func()
pick, test := func() *Knot { return {var}.next }, func() bool { return flag }
_, _, _, _, _, _ = a, b, c, undo, pick, test
{block}if {bool} {
return {knot}
}
{block}return {knot}
}
`, 0))
	}
	return text.String()
}
