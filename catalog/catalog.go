// Package catalog keeps the objects that searches find, in one bbolt file.
//
// A Catalog holds the file only inside a call, and never while it runs a
// caller's function, so any number of processes can share one. Every call sees
// one commit, whole. A damaged file gives the right answer or ErrDamaged.
// docs/catalogue.md describes the format, locking and merging.
package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"lifezoo/catalog/internal/store"
	"lifezoo/engine/census"
)

// Errors that callers may test for with errors.Is.
var (
	// ErrMissing comes from Check, Salvage and Backup if there is no file, and
	// from any call if the file has gone since this Catalog last used it.
	// Otherwise a missing catalogue reads as empty, and the first write creates it.
	ErrMissing = errors.New("there is no catalogue")
	ErrForeign = store.ErrForeign
	ErrNewer   = store.ErrNewer
	ErrDamaged = store.ErrDamaged
	ErrLocked  = store.ErrLocked
)

// DefaultTimeout is how long a call waits for the file unless told otherwise.
const DefaultTimeout = 30 * time.Second

// SearchFunc searches the given soups and returns their whole tally.
type SearchFunc func(ctx context.Context, c census.Census, seed string, spans census.Spans) (*census.Tally, error)

// Catalog is a catalogue file. Set the fields before the first call; after
// that it is safe for concurrent use. There is nothing to open or close.
type Catalog struct {
	Path string
	// Search settles the overlap when only some of a haul's or another
	// catalogue's soups are already recorded. If it is nil, that is an error.
	Search SearchFunc
	// Timeout is how long to wait for the file before ErrLocked; 0 is
	// DefaultTimeout. The end of a call's context also ends the wait, but a
	// Record whose context has ended still commits if it need not wait or search.
	Timeout time.Duration
	// Waiting, if set, is called when a call has waited two seconds for the file.
	Waiting func()

	seen    atomic.Bool // the file has existed
	audited atomic.Bool // its pages were accounted for before a write
}

// IsCatalog reports whether path is a catalogue or any other bbolt file, sound or not.
func IsCatalog(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return store.IsBolt(file)
}

// blame names the file in an error.
func blame(path string, err error) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == path {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

func (c *Catalog) open(ctx context.Context, write bool) (*store.File, error) {
	f, err := store.Open(ctx, c.Path, store.Lock{Write: write, Timeout: cmp.Or(c.Timeout, DefaultTimeout), Waiting: c.Waiting})
	switch {
	case err == nil:
		c.seen.Store(true)
	case errors.Is(err, fs.ErrNotExist) && c.seen.Load():
		err = fmt.Errorf("%w any more: the file has been removed", ErrMissing)
	case errors.Is(err, fs.ErrNotExist):
		err = ErrMissing
	}
	return f, err
}

// read runs look on the last commit. It holds the file, unless it calls Snapshot first.
func (c *Catalog) read(ctx context.Context, look func(*view) error) error {
	f, err := c.open(ctx, false)
	if errors.Is(err, ErrMissing) && !c.seen.Load() {
		return look(newView(store.Empty()))
	} else if err != nil {
		return blame(c.Path, err)
	}
	defer f.Close()
	if f.Load(ctx) == nil {
		err = look(newView(f))
	}
	return cmp.Or(blame(c.Path, f.Err()), err)
}

// snapshot returns a private copy of a file that must exist. It is not loaded.
func (c *Catalog) snapshot(ctx context.Context) (*store.File, error) {
	f, err := c.open(ctx, false)
	if err != nil {
		return nil, err
	}
	if err := f.Snapshot(); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// update commits what change does, unless it fails. wait governs the wait for
// the file and ctx the rest.
func (c *Catalog) update(wait, ctx context.Context, change func(*writer) error) error {
	// Reading every page of a larger file would slow a short search.
	const auditInDepth = 4 << 20
	f, err := c.open(wait, true)
	if errors.Is(err, ErrMissing) && !c.seen.Load() {
		if err = c.create(); err == nil || errors.Is(err, fs.ErrExist) {
			f, err = c.open(wait, true)
		}
	}
	if err != nil {
		return blame(c.Path, err)
	}
	defer f.Close()
	if f.Load(ctx) != nil || !c.audited.Load() && f.Audit(f.Size() <= auditInDepth) != nil {
		return blame(c.Path, f.Err())
	}
	c.audited.Store(true)
	w := newWriter(f)
	defer w.spill.Close()
	if err := change(w); err != nil || f.Err() != nil {
		return cmp.Or(blame(c.Path, f.Err()), err)
	}
	return blame(c.Path, w.commit(ctx))
}

func (c *Catalog) create() error {
	path := c.Path
	if target, err := os.Readlink(path); err == nil { // a link to a file that is yet to be
		if path = target; !filepath.IsAbs(target) {
			path = filepath.Join(filepath.Dir(c.Path), target)
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return store.Create(path, false, func(func(store.Record) error) error { return nil })
}
