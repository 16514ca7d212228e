// Lifezoo runs random Game of Life soups and keeps a catalogue of the objects
// that they leave.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"lifezoo/internal/cli"
)

// One request to stop often arrives twice: timeout(1) and a closing terminal
// both repeat theirs. Only a signal after this long kills the program outright.
const repeatWindow = 3 * time.Second

func main() {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() { time.AfterFunc(repeatWindow, stop) })
	signal.Ignore(syscall.SIGPIPE) // a closed pipe must not kill a search before it commits

	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
