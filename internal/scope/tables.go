package scope

// clients are the trees of the Redis clients and lock libraries that the engine knows by table.
var clients = []string{
	"github.com/bsm/redislock",
	"github.com/garyburd/redigo",
	"github.com/go-redis/redis",
	"github.com/go-redsync/redsync",
	"github.com/go-zookeeper/zk",
	"github.com/gogf/gf/contrib/nosql/redis",
	"github.com/gogf/gf/v2/database/gredis",
	"github.com/gomodule/redigo",
	"github.com/hashicorp/consul/api",
	"github.com/redis/go-redis",
	"github.com/redis/rueidis",
	"github.com/samuel/go-zookeeper",
	"github.com/valkey-io/valkey-go",
	"github.com/zeromicro/go-zero/core/stores/kv",
	"github.com/zeromicro/go-zero/core/stores/redis",
	"go.etcd.io/etcd/client/v3/concurrency",
	"go.etcd.io/etcd/clientv3/concurrency",
}

// systemPackages are the trees of the standard library that talk to the outside.
var systemPackages = []string{"database", "net", "os", "syscall"}

// mutexMethods are the gates that all others come down to.
var mutexMethods = []string{"Lock", "RLock", "RUnlock", "TryLock", "TryRLock", "Unlock"}
