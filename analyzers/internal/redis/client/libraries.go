package client

import (
	"fmt"
	"time"

	"github.com/locklint/locklint/analyzers/internal/redis/command"
)

// A library is a package that implements a lock.
type library struct {
	name  string
	paths []string
	calls map[string]libraryCall
}

// DefaultLease has, by Library, how long a lock lasts if no option says otherwise.
var DefaultLease = map[string]time.Duration{"redsync": 8 * time.Second}

// A libraryCall is one of a library's functions.
type libraryCall struct {
	verb command.Verb
	// key identifies the lock, and ttl is "unit amount", both as in a template.
	key, ttl string
	// refusal is Failure for an error and Zero for false. If one of givesUp is
	// set, a refusal is nil with no error instead.
	refusal command.Reply
	givesUp []string
	// sentinel names the error of a refusal, if it is always the same.
	sentinel string
	// blocks is true if the call waits or retries by itself. It does so too
	// if it is given the options named by retry.
	blocks bool
	retry  string
}

var (
	lock    = libraryCall{verb: command.Acquire, key: "$r", refusal: command.Failure, blocks: true}
	tryLock = libraryCall{verb: command.Acquire, key: "$r", refusal: command.Failure}
	tryBool = libraryCall{verb: command.Acquire, key: "$r", refusal: command.Zero}
	unlock  = libraryCall{verb: command.Delete, key: "$r"}
)

// obtain describes redislock's Obtain, whose key, TTL and options start at argument first.
func obtain(first int) libraryCall {
	return libraryCall{
		verb: command.Acquire, refusal: command.Failure, sentinel: "ErrNotObtained",
		key: fmt.Sprint("$", first), ttl: fmt.Sprint("NS $", first+1), retry: fmt.Sprint("$", first+2, ".RetryStrategy"),
	}
}

// The Libraries that the engine tells apart.
const (
	Sync = "sync" // sync.Mutex and sync.RWMutex
	Etcd = "etcd"
)

var libraries = []*library{
	{"redsync", []string{"github.com/go-redsync/redsync/v4", "github.com/go-redsync/redsync/v3", "github.com/go-redsync/redsync"}, map[string]libraryCall{
		"Mutex.Lock": lock, "Mutex.LockContext": lock, "Mutex.TryLock": tryLock, "Mutex.TryLockContext": tryLock,
		"Mutex.Unlock": unlock, "Mutex.UnlockContext": unlock,
		".WithExpiry": {verb: command.Lease, ttl: "NS $0"},
	}},
	{"redislock", []string{"github.com/bsm/redislock"}, map[string]libraryCall{
		".Obtain":            obtain(1),
		".ObtainMulti":       obtain(1),
		"Client.Obtain":      obtain(0),
		"Client.ObtainMulti": obtain(0),
		"Lock.Refresh":       {verb: command.Lease, ttl: "NS $0"},
		"Lock.Release":       {verb: command.Delete},
	}},
	{"rueidislock", []string{"github.com/redis/rueidis/rueidislock", "github.com/valkey-io/valkey-go/valkeylock"}, map[string]libraryCall{
		"Locker.WithContext":      {verb: command.Acquire, key: "$0", refusal: command.Failure, blocks: true},
		"Locker.ForceWithContext": {verb: command.Acquire, key: "$0", refusal: command.Failure, blocks: true},
		"Locker.TryWithContext":   {verb: command.Acquire, key: "$0", refusal: command.Failure},
	}},
	{"go-zero", []string{"github.com/zeromicro/go-zero/core/stores/redis"}, map[string]libraryCall{
		"RedisLock.Acquire": tryBool, "RedisLock.AcquireCtx": tryBool, "RedisLock.Release": unlock, "RedisLock.ReleaseCtx": unlock,
		"RedisLock.SetExpire": {verb: command.Lease, ttl: "EX $0"},
	}},
	{Etcd, []string{"go.etcd.io/etcd/client/v3/concurrency", "go.etcd.io/etcd/clientv3/concurrency"}, map[string]libraryCall{
		"Mutex.Lock": lock, "Mutex.Unlock": unlock, "Mutex.IsOwner": {verb: command.Read, key: "$r"},
		"Mutex.TryLock": {verb: command.Acquire, key: "$r", refusal: command.Failure, sentinel: "ErrLocked"},
		".WithTTL":      {verb: command.Lease, ttl: "EX $0"},
	}},
	{"zk", []string{"github.com/go-zookeeper/zk", "github.com/samuel/go-zookeeper/zk"}, map[string]libraryCall{
		"Lock.Lock": lock, "Lock.LockWithData": lock, "Lock.Unlock": unlock,
	}},
	{"Consul", []string{"github.com/hashicorp/consul/api"}, map[string]libraryCall{
		"Lock.Lock":   {verb: command.Acquire, key: "$r", refusal: command.Failure, blocks: true, givesUp: []string{"$0", "$r.1.LockTryOnce"}},
		"Lock.Unlock": unlock,
		"KV.Acquire":  {verb: command.Acquire, key: "$0", refusal: command.Zero},
		"KV.Release":  {verb: command.Delete},
	}},
	{Sync, []string{"sync"}, map[string]libraryCall{
		"Mutex.TryLock": tryBool, "RWMutex.TryLock": tryBool, "RWMutex.TryRLock": tryBool,
		"Mutex.Unlock": unlock, "RWMutex.Unlock": unlock, "RWMutex.RUnlock": unlock,
	}},
}
