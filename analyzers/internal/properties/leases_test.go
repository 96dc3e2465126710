package properties

// leases is the language of Redis commands, keys and wrappers.
var leases = language{
	rules: redisRules,
	base: `import "context"

type Store struct{}

func (*Store) A(context.Context, string) (bool, error) { return true, nil }
func (*Store) B(context.Context, string) (bool, error) { return true, nil }
`,
	header: `import (
	"context"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"
)

type Store struct {
	rdb         *redis.Client
	key, prefix string
	ttl         time.Duration
	next        *Store
	far         *lower.Store
}

const release = "if redis.call('get', KEYS[1]) == ARGV[1] then return redis.call('del', KEYS[1]) end return 0"

var count int

func NewStore(name string) *Store       { return &Store{key: "lock:" + name, prefix: name, ttl: time.Second} }
func (s *Store) name(id string) string { return fmt.Sprintf("%s:%s", s.prefix, id) }
`,
	function: `func (s *Store) %s(ctx context.Context, key string) (ok bool, err error) {
var token string
undo, pipe := func() {}, s.rdb.TxPipeline()
_, _, _ = token, undo, pipe
{block}if {bool} {
return {bool}, err
}
{block}return {bool}, nil
}
`,
	grammar: map[string][]string{
		"step":   {"Lock", "Unlock", "A", "B", "c", "d"},
		"store":  {"s", "s", "s", "{store}.next", "NewStore({key})"},
		"client": {"s.rdb", "{store}.rdb", "{store}.rdb", "pipe"},
		"key":    {"key", "key", "{store}.key", `"lock:job"`, `"lock:" + {key}`, "{store}.name({key})", "token"},
		"ttl":    {"time.Minute", "0", "10", "{store}.ttl", "2 * {ttl}"},
		"ctx":    {"ctx", "ctx", "context.Background()", "context.WithoutCancel({ctx})"},
		"bool":   {"ok", "!ok", "err != nil", "err == redis.Nil", "token == {key}", "({bool} && {bool})", "{client}.Exists({ctx}, {key}).Val() == 0"},
		"block":  {"{statement}\n", "{statement}\n{block}", "{statement}\n{statement}\n{block}"},
		"statement": {
			"count++", "key = {key}", "{store}.key = {key}", "{store}.ttl = {ttl}", "ok = {bool}", "time.Sleep({ttl})", "ctx, undo = context.WithTimeout({ctx}, {ttl})",
			"ok, err = {client}.SetNX({ctx}, {key}, {key}, {ttl}).Result()", "{client}.SetNX({ctx}, {key}, 1, {ttl})", "{client}.Set({ctx}, {key}, 1, {ttl})",
			"token, err = {client}.Get({ctx}, {key}).Result()", "token = {client}.GetSet({ctx}, {key}, {key}).Val()", "{client}.Expire({ctx}, {key}, {ttl})",
			"{client}.Del({ctx}, {key})", "defer {client}.Del({ctx}, {key})", "err = {client}.Eval({ctx}, release, []string{ {key} }, {key}).Err()", "_, err = pipe.Exec({ctx})",
			"ok, err = {store}.{step}({ctx}, {key})", "defer {store}.{step}({ctx}, {key})", "go {store}.{step}({ctx}, {key})", "ok, err = s.far.A({ctx}, {key})", "defer s.far.B({ctx}, {key})",
			"undo = func() {\n{block}}", "defer undo()", "go undo()",
			"if {bool} {\n{block}}", "if {bool} {\n{block}} else {\n{block}}", "for {bool} {\n{block}}",
		},
	},
}
