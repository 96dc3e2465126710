//go:build unix

package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/locklint/locklint/internal/synth"
)

// collectFromTheStart keeps the small project from ending before locklint's delayed first collection.
var collectFromTheStart = []string{"GOGC=100"}

// scale compares each generated shape at its size and at ten times that.
func (b *bench) scale(ctx context.Context) error {
	if err := b.build(ctx, ".", "./cmd/locklint"); err != nil {
		return err
	}
	for _, shape := range synth.Shapes {
		b.dir = b.path(shape.Name)
		s := new(suite)
		for _, n := range []int{shape.Size, 10 * shape.Size} {
			size := strconv.Itoa(n)
			if err := shape.Write(b.path(shape.Name+"/"+size), n); err != nil {
				return err
			}
			// The projects are correct, so status 3 would mean that a function was not analysed.
			s.commands = append(s.commands, &command{name: size, subdir: size, args: []string{b.path("locklint"), "./..."}, env: collectFromTheStart})
		}
		if err := b.measure(ctx, shape.Name, s); err != nil {
			return err
		}
	}
	return nil
}

// paths times the other things that users do, on a project with many findings.
func (b *bench) paths(ctx context.Context) error {
	if err := b.build(ctx, ".", "./cmd/locklint"); err != nil {
		return err
	}
	b.dir = b.path("findings")
	s := &suite{before: func(*command) (func(), error) { // Undoes -fix.
		return func() {}, synth.Findings.Write(b.dir, synth.Findings.Size)
	}}
	for _, args := range []string{
		"./...", "-format=json ./...", "-format=sarif ./...", "-format=github ./...",
		"-write-baseline=baseline.json ./...", "-baseline=baseline.json ./...",
		"-diff ./...", "-fix ./...", "./p0", "explain doublelock",
	} {
		s.commands = append(s.commands, &command{name: "`" + args + "`", args: append([]string{b.path("locklint")}, strings.Fields(args)...), findings: 3})
	}
	return b.measure(ctx, fmt.Sprint(synth.Findings.Size, " findings"), s)
}
