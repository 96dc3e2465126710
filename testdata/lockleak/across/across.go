package across

import "fixtures/lockleak/door"

func Pass(d *door.Door, check func() error) error {
	d.Enter()
	if err := check(); err != nil {
		return err // want `this return leaves d`
	}
	d.Leave()
	return nil
}

func Peek(d *door.Door, empty bool) {
	leave := d.Hold()
	if empty {
		return // want `this return leaves d`
	}
	leave()
}

// The deferred call covers both returns.
func Knock(d *door.Door, check func() error) error {
	defer d.Hold()()
	if err := check(); err != nil {
		return err
	}
	return nil
}
