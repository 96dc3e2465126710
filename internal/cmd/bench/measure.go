//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// anyStatus accepts every exit status, for commands whose conventions are unknown.
const anyStatus = -2

// A sample is the cost of one run, in seconds and megabytes.
type sample struct {
	wall, cpu, memory float64
	cutOff            bool
}

// measure runs the suite until its rounds are done or the budget is spent, and prints the result.
func (b *bench) measure(ctx context.Context, title string, s *suite) error {
	budget, cancel := context.WithTimeout(ctx, b.budget)
	defer cancel()
	if err := b.rounds(budget, s); err != nil && !errors.Is(budget.Err(), context.DeadlineExceeded) {
		return err
	}
	s.print(title)
	return nil
}

func (b *bench) rounds(ctx context.Context, s *suite) error {
	for range b.runs {
		for _, c := range s.commands {
			if err := b.timeOnce(ctx, s, c); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) timeOnce(budget context.Context, s *suite, c *command) error {
	if c.prime && len(c.samples) == 0 {
		if _, err := c.run(budget, b.dir); err != nil {
			return err
		}
	}
	if s.before != nil {
		undo, err := s.before(c)
		if err != nil {
			return err
		}
		defer undo()
	}
	ctx := budget
	if c.cutOff {
		var cancel func()
		first := s.commands[0].samples
		ctx, cancel = context.WithTimeout(budget, time.Duration(first[len(first)-1].wall*float64(time.Second)))
		defer cancel()
	}
	cost, err := c.run(ctx, b.dir)
	if ctx.Err() != nil && budget.Err() == nil {
		cost.cutOff, err = true, nil
	}
	if err == nil {
		c.samples = append(c.samples, cost)
	}
	return err
}

func (c *command) run(ctx context.Context, dir string) (sample, error) {
	cmd := exec.CommandContext(ctx, c.args[0], c.args[1:]...)
	cmd.Dir, cmd.Env = filepath.Join(dir, c.subdir), append(os.Environ(), c.env...)
	// In a group of its own, the command can be stopped together with its compilers.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	var stopped []int
	cmd.Cancel = func() error {
		stopped = killGroups(cmd.Process.Pid)
		return nil
	}
	start := time.Now()
	out, err := cmd.CombinedOutput()
	state := cmd.ProcessState
	if state == nil {
		return sample{}, err
	}
	cost := sample{wall: time.Since(start).Seconds(), cpu: (state.UserTime() + state.SystemTime()).Seconds(), memory: megabytes(state)}
	// Compilers that were killed may be writing still.
	for tries := 0; tries < 100 && slices.ContainsFunc(stopped, isAlive); tries++ {
		time.Sleep(20 * time.Millisecond)
	}
	if err != nil && (!state.Exited() || c.findings != anyStatus && c.findings != state.ExitCode()) {
		return cost, fmt.Errorf("%s: %w\n%s", c.name, err, out)
	}
	return cost, nil
}

// killGroups kills the process group of leader and those that its children lead, and returns them.
// go/packages gives the go command a group of its own, which would go on compiling during the next run.
func killGroups(leader int) []int {
	groups := []int{leader}
	children, _ := exec.Command("pgrep", "-P", strconv.Itoa(leader)).Output() // It fails if there are none.
	for child := range strings.FieldsSeq(string(children)) {
		if id, err := strconv.Atoi(child); err == nil {
			groups = append(groups, id)
		}
	}
	return slices.DeleteFunc(groups, func(group int) bool { return syscall.Kill(-group, syscall.SIGKILL) != nil })
}

func isAlive(group int) bool { return syscall.Kill(-group, 0) == nil }

// megabytes returns the peak memory of the largest process of the run.
func megabytes(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak / (1 << 20)
	}
	return peak / (1 << 10)
}

func (c *command) median() sample {
	of := func(field func(sample) float64) float64 {
		values := make([]float64, len(c.samples))
		for i, s := range c.samples {
			values[i] = field(s)
		}
		slices.Sort(values)
		return (values[len(values)/2] + values[(len(values)-1)/2]) / 2
	}
	return sample{
		wall:   of(func(s sample) float64 { return s.wall }),
		cpu:    of(func(s sample) float64 { return s.cpu }),
		memory: of(func(s sample) float64 { return s.memory }),
		cutOff: slices.ContainsFunc(c.samples, func(s sample) bool { return s.cutOff }),
	}
}

// print writes the medians as a Markdown table.
func (s *suite) print(title string) {
	fmt.Printf("\n| %s | Runs | Wall | CPU | Peak memory |\n|---|---|---|---|---|\n", title)
	for _, c := range s.commands {
		if len(c.samples) == 0 {
			fmt.Printf("| %s | 0 | over the budget | | |\n", c.name)
			continue
		}
		m, base := c.median(), s.commands[0].median()
		if m.cutOff {
			fmt.Printf("| %s | %d | stopped at %.1f s | | |\n", c.name, len(c.samples), m.wall)
			continue
		}
		fmt.Printf("| %s | %d | %.2f s (%.2f×) | %.2f s (%.2f×) | %.0f MB (%.2f×) |\n",
			c.name, len(c.samples), m.wall, m.wall/base.wall, m.cpu, m.cpu/base.cpu, m.memory, m.memory/base.memory)
	}
}
