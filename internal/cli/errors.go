package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"lifezoo/catalog"
	"lifezoo/catalog/names"
)

const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

// usageError is a fault in the command line itself.
type usageError struct{ error }

func (u usageError) Unwrap() error { return u.error }

// usagef is fmt.Errorf for a fault in the command line.
func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// flagError turns the library's complaint about a flag's value into a usage error.
func flagError(_ *cli.Context, err error, _ bool) error {
	return usagef("%s", strings.NewReplacer(" for flag -", " for --", " for -", " for --").Replace(err.Error()))
}

// exitCode reports how a command ended. It is the only place that prints an error.
func (e *env) exitCode(err error) int {
	switch {
	case err == nil:
		return exitSuccess
	case errors.Is(err, syscall.EPIPE): // the reader has all it wants, as with "| head"
		return exitSuccess
	case errors.Is(err, context.Canceled):
		e.notice("lifezoo: interrupted")
		return exitFailure
	}
	e.notice("lifezoo: %v%s", err, e.wayOut(err))
	if errors.As(err, new(usageError)) {
		return exitUsage
	}
	return exitFailure
}

// wayOut returns a second line for a fault in the catalogue, unless the command gave one.
func (e *env) wayOut(err error) string {
	switch text := err.Error(); {
	case strings.Contains(text, "\n") || strings.Contains(text, "--") || !strings.HasPrefix(text, e.dbPath()+":"):
	case errors.Is(err, catalog.ErrDamaged):
		return "\n'lifezoo check --salvage NEW.db' copies all that is sound into a new one"
	case errors.Is(err, catalog.ErrForeign):
		return "\nit was left as it is; name another file with --db or LIFEZOO_DB"
	case errors.Is(err, catalog.ErrNewer):
		return "\nupgrade lifezoo, or name another file with --db or LIFEZOO_DB"
	case errors.Is(err, catalog.ErrLocked):
		return "\ntry again when that has finished; a suspended lifezoo can hold the lock too"
	}
	return ""
}

// suggest asks whether one of the known words was meant, or returns otherwise
// if none is near.
func suggest(word string, known []string, otherwise string) string {
	near := names.Suggest(word, known)
	if len(near) == 0 { // in a short word, two swapped letters are too many slips for Suggest
		letters := func(s string) string { return string(slices.Sorted(slices.Values([]rune(s)))) }
		near = slices.DeleteFunc(slices.Clone(known), func(k string) bool { return len(k) != len(word) || letters(k) != letters(word) })
	}
	if len(near) == 0 {
		return otherwise
	}
	return "did you mean " + oneOf(near) + "?"
}

// oneOf joins words as in "a, b or c".
func oneOf(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
