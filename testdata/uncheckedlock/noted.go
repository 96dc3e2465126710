package uncheckedlock

import (
	"errors"
	"time"
)

func notesReason(token string, work func()) string {
	reason := ""
	if !rdb.SetNX(ctx, "noted", token, time.Minute).Val() {
		reason = "busy"
	}
	if reason != "" {
		return reason
	}
	defer release("noted", token)
	work()
	return "done"
}

func collectsErrors(token string, work func()) error {
	var problems []error
	if !rdb.SetNX(ctx, "collected", token, time.Minute).Val() {
		problems = append(problems, errors.New("busy"))
	}
	if len(problems) > 0 {
		return errors.Join(problems...)
	}
	defer release("collected", token)
	work()
	return nil
}
