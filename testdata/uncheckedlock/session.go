package uncheckedlock

import (
	"context"
	"errors"
	"log"

	consul "github.com/hashicorp/consul/api"
	etcd "go.etcd.io/etcd/client/v3"
	"go.etcd.io/etcd/client/v3/concurrency"
)

func announce(kv *consul.KV, session, name string) error {
	if ok, _, _ := kv.Acquire(&consul.KVPair{Key: "nodes/" + name, Session: session}, nil); !ok {
		return errors.New("not announced")
	}
	return nil
}

// The key only says that this node is alive.
func Heartbeat(kv *consul.KV, session, name string, work func()) {
	if err := announce(kv, session, name); err != nil {
		log.Print(err)
	}
	work()
}

// The transaction does nothing without the lock.
func Fenced(ctx context.Context, client *etcd.Client, mutex *concurrency.Mutex) {
	log.Print(mutex.Lock(ctx))
	_, _ = client.Txn(ctx).If(mutex.IsOwner()).Then(etcd.OpPut("tide", "high")).Commit()
	_ = mutex.Unlock(ctx)
}

func Unfenced(ctx context.Context, mutex *concurrency.Mutex, work func()) {
	_ = mutex.Lock(ctx) // want `Lock waits, and can still return without mutex, but the critical section runs anyway`
	work()
	_ = mutex.Unlock(ctx)
}
