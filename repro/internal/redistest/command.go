package redistest

import (
	"errors"
	"fmt"
	"strings"

	"github.com/redis/go-redis/v9"
)

// confine moves the command's keys under the test's prefix. It refuses a command
// whose keys it does not know, so a shared server's other data is out of reach.
func (s *Server) confine(cmd redis.Cmder) error {
	var keys []any
	switch args := cmd.Args(); cmd.Name() {
	case "set", "setnx", "get", "getset", "expire", "pexpire":
		keys = args[1:2]
	case "del", "exists":
		keys = args[1:]
	case "eval", "evalsha":
		keys = args[3 : 3+args[2].(int)]
	default:
		return fmt.Errorf("redistest cannot confine %s to the test's keys", cmd.Name())
	}
	for i, key := range keys {
		keys[i] = fmt.Sprint(s.prefix, key)
		s.keys.Store(keys[i], nil)
	}
	return nil
}

// describe renders a command for the transcript.
func describe(cmd redis.Cmder) string {
	name, args := strings.ToUpper(cmd.Name()), cmd.Args()[1:]
	if strings.HasPrefix(name, "EVAL") {
		name, args = "EVAL <script>", args[2:]
	}
	return strings.TrimSpace(name + " " + fmt.Sprintln(args...))
}

func describeReply(cmd redis.Cmder, err error) string {
	if errors.Is(err, redis.Nil) {
		return "nil"
	}
	if err != nil {
		return err.Error()
	}
	// go-redis prints a command as "arguments: reply".
	text := cmd.String()
	return text[strings.LastIndex(text, " ")+1:]
}
