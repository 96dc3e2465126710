package client

// A table says what a client's functions send, or what value they make.
//
// A name is "Type.Method", ".Function", or "Method" on any type of the package.
// A template is the words for command.Parser, where $0 is the first argument
// that is no context, $r the receiver, $0.F a field, $0.0 an element or an
// argument of the call that made $0, and ... spreads a list.
type table struct {
	paths  []string
	sends  map[string]string
	makes  map[string]string
	suffix string // of the variants that take a context
	// nilIsError is true if a nil reply comes back as an error.
	nilIsError bool
}

const (
	scriptSource = "$0"
	sameValue    = "$r"
)

var goRedis = &table{
	paths: []string{
		"github.com/redis/go-redis/v9", "github.com/go-redis/redis/v9", "github.com/go-redis/redis/v8",
		"github.com/go-redis/redis/v7", "github.com/go-redis/redis",
		"github.com/redis/rueidis/rueidiscompat", "github.com/valkey-io/valkey-go/valkeycompat",
	},
	nilIsError: true,
	sends: map[string]string{
		"SetNX":      "SETNX $0 $1 NS $2",
		"MSetNX":     "MSETNX $0...",
		"MSetEX":     "SET $1.0 $1.1 $0.Condition AT $0.Expiration",
		"HSetNX":     "HSETNX $0 $1 $2",
		"HDel":       "HDEL $0",
		"Set":        "SET $0 $1 NS $2",
		"SetXX":      "SET $0 $1 XX NS $2",
		"SetArgs":    "SET $0 $1 $2.Mode MATCH $2.MatchValue NS $2.TTL AT $2.ExpireAt IF $2.Get GET",
		"SetIFEQ":    "SET $0 $1 IFEQ $2 NS $3",
		"SetIFEQGet": "SET $0 $1 IFEQ $2 NS $3",
		"SetIFDEQ":   "SET $0 $1 IFDEQ $2 NS $3",
		"SetEX":      "NSSETEX $0 $2 $1",
		"SetEx":      "NSSETEX $0 $2 $1",
		"GetSet":     "GETSET $0 $1",
		"Get":        "GET $0",
		"GetEx":      "GETEX $0 NS $1",
		"Exists":     "EXISTS $0...",
		"TTL":        "TTL $0",
		"PTTL":       "PTTL $0",
		"Incr":       "INCR $0",
		"IncrBy":     "INCR $0",
		"Decr":       "DECR $0",
		"DecrBy":     "DECR $0",
		"Del":        "DEL $0...",
		"Unlink":     "DEL $0...",
		"GetDel":     "GETDEL $0",
		"DelExArgs":  "DELEX $0 $1.Mode MATCH $1.MatchValue",
		"Expire":     "NSEXPIRE $0 $1",
		"PExpire":    "NSEXPIRE $0 $1",
		"ExpireNX":   "NSEXPIRE $0 $1 NX",
		"ExpireXX":   "NSEXPIRE $0 $1",
		"ExpireGT":   "NSEXPIRE $0 $1",
		"ExpireLT":   "NSEXPIRE $0 $1",
		"ExpireAt":   "EXPIREAT $0 $1",
		"PExpireAt":  "EXPIREAT $0 $1",
		"Eval":       "RUN $0 $1 $2",
		"EvalSha":    "RUN $0 $1 $2",
		"Do":         "$0...",

		"Script.Run":     "RUN $r $1 $2",
		"Script.Eval":    "RUN $r $1 $2",
		"Script.EvalSha": "RUN $r $1 $2",
		"Script.Exists":  "",
	},
	makes: map[string]string{
		"NewScript": scriptSource, "NewScriptServerSHA": scriptSource, "ScriptLoad": scriptSource,
		"Script.Hash": sameValue, "Script.Load": sameValue, "StringCmd.Result": sameValue, "StringCmd.Val": sameValue,
	},
}

var redigo = &table{
	paths: []string{"github.com/gomodule/redigo/redis", "github.com/garyburd/redigo/redis"},
	sends: map[string]string{
		"Do":               "$0 $1...",
		"Send":             "$0 $1...",
		"DoContext":        "$0 $1...",
		"DoWithTimeout":    "$1 $2...",
		".DoContext":       "$1 $2...",
		".DoWithTimeout":   "$2 $3...",
		"Script.Do":        "EVAL $r... $1...",
		"Script.DoContext": "EVAL $r... $1...",
		"Script.Send":      "EVAL $r... $1...",
		"Script.SendHash":  "EVAL $r... $1...",
	},
	makes: map[string]string{"NewScript": "$1 $0", "Args.Add": "$r... $0..."},
}

var rueidis = &table{
	paths:      []string{"github.com/redis/rueidis", "github.com/valkey-io/valkey-go"},
	nilIsError: true,
	sends:      map[string]string{"Do": "$0...", "DoCache": "$0...", "DoMulti": eachOf, "Lua.Exec": "RUN $r $1 $2"},
	makes: map[string]string{
		"NewLuaScript": scriptSource, "NewLuaScriptNoSha": scriptSource,
		"NewLuaScriptRetryable": scriptSource, "NewLuaScriptNoShaRetryable": scriptSource,
	},
}

// eachOf is the template of a call that sends each of its arguments.
const eachOf = "each"

// builderOptions are the methods of rueidis's command builder that add a
// keyword. The others add only their arguments.
var builderOptions = map[string]string{
	"Nx": "NX", "Xx": "XX", "Get": "GET", "Keepttl": "KEEPTTL",
	"Ifeq": "IFEQ", "Ifdeq": "IFDEQ", "Ifne": "IFNE", "Ifdne": "IFDNE",
	"Ex": "NS", "Px": "NS", "ExSeconds": "EX", "PxMilliseconds": "PX",
	"Exat": "AT", "Pxat": "AT", "ExatTimestamp": "AT", "PxatMillisecondsTimestamp": "AT",
}

var goZero = &table{
	paths:      []string{"github.com/zeromicro/go-zero/core/stores/redis", "github.com/zeromicro/go-zero/core/stores/kv"},
	suffix:     "Ctx",
	nilIsError: true,
	sends: map[string]string{
		"Setnx":      "SETNX $0 $1",
		"SetnxEx":    "SETNX $0 $1 SEC $2",
		"Hsetnx":     "HSETNX $0 $1 $2",
		"Hdel":       "HDEL $0",
		"Set":        "SET $0 $1",
		"Setex":      "SETEX $0 $2 $1",
		"GetSet":     "GETSET $0 $1",
		"Get":        "GET $0",
		"GetEx":      "GETEX $0 SEC $1",
		"Exists":     "EXISTS $0",
		"Ttl":        "TTL $0",
		"Incr":       "INCR $0",
		"Incrby":     "INCR $0",
		"Decr":       "DECR $0",
		"Decrby":     "DECR $0",
		"Del":        "DEL $0...",
		"Unlink":     "DEL $0...",
		"GetDel":     "GETDEL $0",
		"Expire":     "EXPIRE $0 $1",
		"Expireat":   "EXPIREAT $0 $1",
		"Eval":       "RUN $0 $1 $2",
		"EvalSha":    "RUN $0 $1 $2",
		"ScriptRun":  "RUN $0 $1 $2",
		"Do":         "$0...",
		"Store.Eval": "EVAL $0 1 $1 $2...",
	},
	makes: map[string]string{"NewScript": scriptSource, "ScriptLoad": scriptSource},
}

const goFrameTTL = "SEC $2.0.TTLOption.EX MS $2.0.TTLOption.PX AT $2.0.TTLOption.EXAT AT $2.0.TTLOption.PXAT"

var goFrame = &table{
	paths: []string{"github.com/gogf/gf/v2/database/gredis"},
	sends: map[string]string{
		"SetNX":     "SETNX $0 $1",
		"HSetNX":    "HSETNX $0 $1 $2",
		"HDel":      "HDEL $0",
		"Set":       "SET $0 $1 IF $2.0.NX NX IF $2.0.Get GET " + goFrameTTL,
		"SetEX":     "SETEX $0 $2 $1",
		"GetSet":    "GETSET $0 $1",
		"Get":       "GET $0",
		"GetEX":     "EXPIREAT $0 $1",
		"Exists":    "EXISTS $0...",
		"TTL":       "TTL $0",
		"PTTL":      "PTTL $0",
		"Incr":      "INCR $0",
		"IncrBy":    "INCR $0",
		"Decr":      "DECR $0",
		"DecrBy":    "DECR $0",
		"Del":       "DEL $0...",
		"Unlink":    "DEL $0...",
		"GetDel":    "GETDEL $0",
		"Expire":    "EXPIRE $0 $1",
		"PExpire":   "PEXPIRE $0 $1",
		"ExpireAt":  "EXPIREAT $0 $1",
		"PExpireAt": "EXPIREAT $0 $1",
		"Eval":      "RUN $0 $2 $3",
		"EvalSha":   "RUN $0 $2 $3",
		"Do":        "$0 $1...",
	},
	makes: map[string]string{"ScriptLoad": scriptSource},
}

var tables = []*table{goRedis, redigo, rueidis, goZero, goFrame}
