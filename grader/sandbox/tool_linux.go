package sandbox

import (
	"cmp"

	"golang.org/x/sys/unix"
)

// startTool starts the command from a thread that Landlock binds, which the
// process inherits. That spares a helper, and is enough for a program that is
// trusted not to attack: it only has to be kept from reading and from running away.
func (c *Cell) startTool(command Command) error {
	return c.onOwnThread(func() error { return c.startFromThread(command) })
}

func (c *Cell) startFromThread(command Command) error {
	rules, err := landlockRules(c.Dir, command)
	defer rules.close()
	if err := required(c.sandbox.strict, "landlock", cmp.Or(err, unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), rules.enforce())); err != nil {
		return err
	}
	if err := c.spawn(command.Args[0], command.Args, command.Env, c.standardFiles()); err != nil {
		return err
	}
	c.whileAlive(func(pid int) {
		for resource, limit := range resourceLimits(command) {
			_ = unix.Prlimit(pid, resource, &limit, nil) // it may have ended just now
		}
	})
	return nil
}
