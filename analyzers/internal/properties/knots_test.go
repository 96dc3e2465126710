package properties

// knots is the language of mutexes, goroutines and objects that point at each other.
var knots = language{
	rules: mutexRules,
	base: `type Knot struct{}

func (*Knot) A(*Knot) {}
func (*Knot) B(*Knot) {}
func (*Knot) With(func()) {}
func (*Knot) Hold() func() { return nil }
`,
	header: `import "sync"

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
	far      *lower.Knot
}

var root = newKnot()

func newKnot() *Knot               { return &Knot{all: map[int]*Knot{}, inbox: make(chan *Knot)} }
func same[T any](value T) T        { return value }
func (k *Knot) isOn() bool         { return k.on }
func (k *Knot) following() *Knot   { return k.next }
func (k *Knot) child() *Knot       { return &Knot{up: k, shared: k.shared, all: k.all} }
func (k *Knot) Hold() func()       { k.mu.Lock(); return k.mu.Unlock }
func (k *Knot) With(action func()) { k.rw.RLock(); defer k.rw.RUnlock(); action() }
`,
	function: `func (k *Knot) %s(other *Knot) *Knot {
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
`,
	grammar: map[string][]string{
		"var":   {"k", "a", "b", "c", "other", "root"},
		"knot":  {"{var}", "{var}", "{var}", "{knot}.next", "{knot}.up", "{knot}.following()", "{knot}.child()", "{knot}.all[{int}]", "same({knot})", "pick()", "(<-{knot}.inbox)", "{knot}.boxed.(*Knot)", "{knot}.{step}({knot})"},
		"step":  {"A", "B", "Start", "c", "d", "e"},
		"flag":  {"flag", "{knot}.on", "{knot}.off"},
		"bool":  {"{flag}", "!{flag}", "{flag} == {flag}", "{flag} != false", "{knot}.isOn()", "!test()", "({bool} && {bool})", "({bool} || {bool})", "{knot} == nil", "{int} < {int}", "same({bool})", "{mutex}.TryLock()"},
		"int":   {"{var}.size", "1", "len({knot}.all)", "{knot}.size % 4"},
		"mutex": {"{var}.mu", "{knot}.mu", "{knot}.rw", "{knot}.shared"},
		"func":  {"{var}.hook", "undo", "func() {\n{block}}", "{knot}.Hold()", "{mutex}.Unlock", "same({func})"},
		"block": {"{statement}\n", "{statement}\n{block}", "{statement}\n{statement}\n{block}"},
		"statement": {
			"{var}.size++", "{flag} = {bool}", "{flag} = {bool}", "{var} = {knot}", "{knot}.next = {knot}", "{knot}.up = {knot}", "*{knot} = *{knot}",
			"{knot}.shared = &{knot}.mu", "{knot}.shared = {knot}.shared", "{knot}.locker = {knot}.rw.RLocker()", "{knot}.cond = sync.NewCond({knot}.locker)", "{knot}.locker = {knot}.cond.L",
			"{knot}.all[{int}] = {knot}", "delete({knot}.all, {int})", "{knot}.all = {knot}.all", "{knot}.boxed = {knot}", "{knot}.hook = {func}", "undo = {func}",
			"{mutex}.Lock()", "{mutex}.Unlock()", "defer {mutex}.Unlock()", "k.mu.Lock()\n{block}k.mu.Unlock()", "k.rw.RLock()\n{block}k.rw.RUnlock()",
			"{knot}.locker.Lock()", "{knot}.locker.Unlock()", "{knot}.cond.Wait()", "{knot}.wg.Go({func})", "{knot}.wg.Wait()", "{knot}.once.Do({func})", "{knot}.inbox <- {knot}",
			"{func}()", "defer {func}()", "go {func}()", "{knot}.With({func})", "{knot}.{step}({knot})", "go {knot}.{step}({knot})",
			"{knot}.far.With({func})", "{knot}.far.A({knot}.far)", "go {knot}.far.B({knot}.far)", "undo = {knot}.far.Hold()",
			"if {bool} {\n{block}}", "if {bool} {\n{block}} else {\n{block}}", "for {bool} {\n{block}}", "for _, a = range {knot}.all {\n{block}}",
		},
	},
}
