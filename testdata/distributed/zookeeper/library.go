package zookeeper

import "github.com/go-zookeeper/zk"

func right(l *zk.Lock, work func()) {
	if err := l.Lock(); err != nil {
		panic(err)
	}
	defer l.Unlock()
	work()
}

func careless(l *zk.Lock, work func()) {
	l.Lock() // want "uncheckedlock"
	defer l.Unlock()
	work()
}
