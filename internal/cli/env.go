package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"

	"github.com/adrg/xdg"
	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"lifezoo/catalog"
	"lifezoo/engine"
	"lifezoo/internal/atomicfile"
	"lifezoo/internal/safetext"
)

// env is what a command has of the world.
type env struct {
	ctx            context.Context // ends on SIGINT, SIGTERM or SIGHUP
	stdin          io.Reader
	stdout, stderr *stream // data, and everything else

	kernel engine.Kernel // as LIFEZOO_KERNEL chose it

	db  string           // as --db gave it; see dbPath
	zoo *catalog.Catalog // see catalogue

	// finishing is set while a command has work to save when ctx ends. Otherwise
	// it is abandoned if it does not return soon after.
	finishing atomic.Bool
}

func newEnv(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer) *env {
	return &env{ctx: ctx, stdin: stdin, stdout: &stream{w: stdout}, stderr: &stream{w: stderr}}
}

func (e *env) chooseKernel() (err error) {
	if e.kernel, err = engine.Choose(os.Getenv("LIFEZOO_KERNEL")); err != nil {
		return usagef("LIFEZOO_KERNEL: %w", err)
	}
	return nil
}

// printf prints data. Pass users' text through safetext first.
func (e *env) printf(format string, args ...any) { fmt.Fprintf(e.stdout, format, args...) }

// notice prints a line on stderr, made safe for a terminal.
func (e *env) notice(format string, args ...any) {
	fmt.Fprintln(e.stderr.w, safetext.Lines(fmt.Sprintf(format, args...)))
}

func (e *env) dbFlag() cli.Flag {
	return fileFlag("db", "the catalogue `FILE` (default: $LIFEZOO_DB, else lifezoo/zoo.db in your data folder)", &e.db)
}

// dbPath returns where the catalogue is or will be.
func (e *env) dbPath() string {
	return cmp.Or(e.db, os.Getenv("LIFEZOO_DB"), filepath.Join(xdg.DataHome, "lifezoo", "zoo.db"))
}

// writeOut sends what fill writes to the file at path, whole or not at all, or
// to stdout if path is "" or "-".
func (e *env) writeOut(path string, fill func(io.Writer) error) error {
	if path == "" || path == "-" {
		return buffered(e.stdout, fill)
	}
	if err := e.checkNotCatalogue(path); err != nil {
		return err
	}
	return atomicfile.Write(e.ctx, path, fill)
}

// checkOut reports, before long work starts, whether writeOut could write path.
func (e *env) checkOut(path string) error {
	if path == "" || path == "-" {
		return nil
	}
	if err := e.checkNotCatalogue(path); err != nil {
		return err
	}
	return atomicfile.Check(path)
}

// checkNotCatalogue guards the catalogue's own path even before the file exists.
func (e *env) checkNotCatalogue(path string) error {
	out, err1 := filepath.Abs(path)
	db, err2 := filepath.Abs(e.dbPath())
	if out == db && err1 == nil && err2 == nil {
		return fmt.Errorf("cannot write %s: %w", path, atomicfile.ErrCatalogue)
	}
	return nil
}

// stream is stdout or stderr, unbuffered. It remembers its first failed write,
// which for stdout fails the command, so printing needs no checks.
type stream struct {
	w   io.Writer
	err error
}

func (s *stream) Write(p []byte) (n int, err error) {
	if s.err != nil {
		return 0, s.err
	}
	if n, err = s.w.Write(p); err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		s.err = fmt.Errorf("cannot write the output: %w", err)
	}
	return n, s.err
}

// terminal reports whether s is a terminal that can move its cursor.
func (s *stream) terminal() bool {
	file, ok := s.w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// colour reports whether s may be given colours.
func (s *stream) colour() bool { return s.terminal() && os.Getenv("NO_COLOR") == "" }

// Styles for stream.styled, as SGR parameters.
const (
	bold  = "1"
	green = "1;32"
)

// styled returns text in a style, if s may be given colours.
func (s *stream) styled(style, text string) string {
	if !s.colour() {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// width returns the columns to fit: the terminal's, else $COLUMNS, else 80.
func (s *stream) width() int {
	if file, ok := s.w.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return width
		}
	}
	if width, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && width > 0 {
		return width
	}
	return 80
}
