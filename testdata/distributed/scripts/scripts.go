// Package scripts holds the correct Lua that the fixtures share.
package scripts

const (
	Release = `if redis.call("get", KEYS[1]) == ARGV[1] then return redis.call("del", KEYS[1]) end return 0`
	Renew   = `if redis.call("get", KEYS[1]) ~= ARGV[1] then return 0 end return redis.call("pexpire", KEYS[1], ARGV[2])`
)
