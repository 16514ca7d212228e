// Package cli is lifezoo's command line.
//
// Each command has a file with a function that binds flags to variables and
// returns a *cli.Command, and a line in commands. Of its fields, Usage is a
// lower-case phrase, ArgsUsage names the arguments (without it, none are
// accepted), Description is prose that help wraps, and UsageText holds
// examples, one a line. --db and --help are added to every command.
//
// An action prints through its env, and returns errors rather than printing
// them: usagef for a fault in the command line, any other for a failure.
package cli

import (
	"context"
	"io"
	"time"

	"github.com/urfave/cli/v2"
)

// The categories that help sorts commands into.
const (
	finding = "Finding"
	keeping = "Keeping and asking"
	setup   = "Setting up"
)

// commands lists every command, in the order that help shows them.
func commands(e *env) []*cli.Command {
	return []*cli.Command{
		searchCommand(e),
		sweepCommand(e),
		soupCommand(e),
		identifyCommand(e),
		addCommand(e),
		evolveCommand(e),

		listCommand(e),
		showCommand(e),
		statsCommand(e),
		runsCommand(e),
		labelCommand(e),
		exportCommand(e),
		mergeCommand(e),
		checkCommand(e),
		backupCommand(e),
		compareCommand(e),

		completionCommand(e),
		manCommand(e),
		helpCommand(e),
	}
}

// grace is how long a command gets to notice an interrupt. One that is blocked
// on its input or output never will.
const grace = time.Second

// Run carries out a command line, given without the program's name, and returns
// the exit code. When ctx ends the command is interrupted.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	e := newEnv(ctx, stdin, stdout, stderr)
	done := make(chan error, 1)
	go func() { done <- e.run(args) }()
	select {
	case err := <-done:
		return e.exitCode(err)
	case <-ctx.Done():
	}
	for {
		finishing := e.finishing.Load()
		select {
		case err := <-done:
			return e.exitCode(err)
		case <-time.After(grace):
		}
		if !finishing && !e.finishing.Load() {
			return e.exitCode(ctx.Err())
		}
	}
}

func (e *env) run(args []string) error {
	app := newApp(e)
	line, err := parseLine(app, args)
	if err == nil {
		err = e.chooseKernel()
	}
	switch {
	case err != nil:
		return err
	case line.version:
		e.printVersion()
	case line.help || line.command == nil:
		e.printHelp(app, line.command)
	default:
		err = app.RunContext(e.ctx, line.ordered(app))
	}
	if err != nil {
		return err
	}
	return e.stdout.err
}

func newApp(e *env) *cli.App {
	app := &cli.App{
		Name:                      "lifezoo",
		Usage:                     "hunt Game of Life objects in random soups, and keep a catalogue of them",
		Commands:                  commands(e),
		Flags:                     []cli.Flag{e.dbFlag()},
		Writer:                    e.stdout,
		ErrWriter:                 e.stderr,
		HideHelp:                  true,
		DisableSliceFlagSeparator: true,
		ExitErrHandler:            func(*cli.Context, error) {}, // the library must not exit
	}
	for _, c := range app.Commands {
		c.HideHelp = true
		c.OnUsageError = flagError
		if c.Category != setup {
			c.Flags = append(c.Flags, e.dbFlag())
		}
	}
	return app
}
