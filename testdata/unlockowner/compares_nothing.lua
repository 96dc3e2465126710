#!lua
local mine = ARGV[1]
if mine ~= "" then
  redis.log(redis.LOG_DEBUG, mine)
end
return redis.call("UNLINK", KEYS[1])
