// Package catalog keeps the objects that searches find, in one bbolt file.
//
// A Catalog holds the file only inside a call, and never while it runs a
// caller's function, so any number of processes can share one. Every call sees
// one commit, whole. A damaged file gives the right answer or ErrDamaged.
// docs/catalogue.md describes the format, locking and merging.
package catalog

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"lifezoo/engine/census"
)

// Errors that callers may test for with errors.Is.
var (
	// ErrMissing comes from Check, Salvage and Backup if there is no file, and
	// from any call if the file has gone since this Catalog last used it.
	// Otherwise a missing catalogue reads as empty, and the first write creates it.
	ErrMissing = errors.New("there is no catalogue")
	ErrForeign = errors.New("not a lifezoo catalogue")
	ErrNewer   = errors.New("the catalogue was written by a newer lifezoo")
	ErrDamaged = errors.New("the catalogue is damaged")
	ErrLocked  = errors.New("the catalogue is locked by another process")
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
