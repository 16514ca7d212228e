// Package store keeps sorted, checksummed records in a bbolt file.
//
// bbolt does all the writing. Reading does not go through it, because bbolt
// trusts its pages: a flipped bit can hide records, revive old ones, or send
// it round a cycle until the stack overflows. See page.go.
package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

// The ways in which a file can be unusable.
var (
	ErrForeign = errors.New("not a lifezoo catalogue")
	ErrNewer   = errors.New("written by a newer lifezoo")
	ErrDamaged = errors.New("the catalogue is damaged")
	ErrLocked  = errors.New("the catalogue is locked by another process")
)

const (
	bucket = "lifezoo"
	// Every file begins and ends with these records, so no part of the tree
	// can pass for the whole. All other keys lie between them.
	firstKey, lastKey = "\x00format", "\xffend"
	// Format is the value of both.
	Format = "1"
)

// Record is a key and its value, which is never empty.
type Record struct{ Key, Value string }

// File is one commit of a file. Reads return nothing once one has failed or the
// context has ended, so check Err before believing them. It is for one goroutine.
type File struct {
	ctx     context.Context
	data    io.ReaderAt
	size    int64
	locked  *os.File // nil for a snapshot
	release func()
	err     error

	meta     meta
	free     []uint64 // ascending
	root     *page
	depth    int // of every leaf below the root
	cache    map[uint64]*page
	overhead []extent // the pages of the free list and of bbolt's list of buckets
	buffer   []byte
}

// Lock says how to take a file.
type Lock struct {
	Write   bool
	Timeout time.Duration
	Waiting func() // if not nil, called once when the wait grows long
}

// Open locks an existing file until Close. It reads nothing: call Load, or Snapshot.
// ctx governs the wait alone.
func Open(ctx context.Context, path string, lock Lock) (*File, error) {
	const patience = 2 * time.Second
	for start := time.Now(); ; {
		f, err := tryOpen(path, lock.Write)
		if f != nil || err != nil {
			return f, err
		}
		waited := time.Since(start)
		if waited > lock.Timeout {
			return nil, fmt.Errorf("%w: gave up after %v", ErrLocked, lock.Timeout)
		}
		if waited > patience && lock.Waiting != nil {
			lock.Waiting()
			lock.Waiting = nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(min(time.Millisecond+waited/50, 10*time.Millisecond)):
		}
	}
}

// tryOpen returns nil and no error if the file is busy.
func tryOpen(path string, write bool) (*File, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() { // opening a pipe would block
		return nil, fmt.Errorf("%w: it is a folder or a device", ErrForeign)
	}
	flag := os.O_RDONLY
	if write {
		flag = os.O_RDWR
	}
	file, err := os.OpenFile(path, flag, 0)
	if err != nil {
		return nil, err
	}
	if got, err := tryLock(file, write); !got {
		file.Close()
		return nil, err
	}
	// Replace may have put another file at path since it was opened.
	held, err := file.Stat()
	if now, gone := os.Stat(path); err != nil || gone != nil || !os.SameFile(held, now) {
		file.Close()
		return nil, err
	}
	return &File{data: file, size: held.Size(), locked: file, release: func() { file.Close() }}, nil
}

// Empty returns a File with no records.
func Empty() *File {
	return &File{root: &page{records: []Record{{firstKey, Format}, {lastKey, Format}}}, release: func() {}}
}

// Close releases the file.
func (f *File) Close() { f.release() }

// Size is the file's size in bytes.
func (f *File) Size() int64 { return f.size }

// Snapshot swaps the file for a private copy and unlocks it, so that a long or
// blocked read keeps nobody waiting.
func (f *File) Snapshot() error {
	const inMemory = 32 << 20
	switch {
	case f.locked == nil:
		return nil
	case f.size <= inMemory:
		data := make([]byte, f.size)
		if _, err := io.ReadFull(f.locked, data); err != nil {
			return err
		}
		f.release()
		f.data, f.locked, f.release = bytes.NewReader(data), nil, func() {}
		return nil
	}
	temp, release, err := scratch()
	if err != nil {
		return err
	}
	if _, err := io.Copy(temp, f.locked); err != nil {
		release()
		return scratchError(err)
	}
	f.release()
	f.data, f.locked, f.release = temp, nil, release
	return nil
}

// scratch returns a temporary file that, where the system allows, vanishes even if the process is killed.
func scratch() (file *os.File, release func(), err error) {
	if file, err = os.CreateTemp("", "lifezoo-"); err != nil {
		return nil, nil, scratchError(err)
	}
	os.Remove(file.Name())
	return file, func() { file.Close(); os.Remove(file.Name()) }, nil
}

// scratchError does not wrap err, lest a missing folder pass for a missing catalogue.
func scratchError(err error) error {
	return fmt.Errorf("cannot use the temporary folder (TMPDIR chooses another): %s", err.Error())
}

// Load finds the last commit, and checks that the file is ours and whole. ctx governs all later reads.
func (f *File) Load(ctx context.Context) error {
	f.ctx = ctx
	f.Fail(f.load())
	return f.err
}

// Err returns the first failure.
func (f *File) Err() error { return f.err }

// Fail notes a failure, such as a record that cannot be decoded. nil is none.
func (f *File) Fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

// Damagedf returns an ErrDamaged that says what is wrong.
func Damagedf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

// Get returns a key's value, or "".
func (f *File) Get(key string) string {
	var path [8]step
	c := cursor{f, path[:0]}
	if r, ok := c.seek(key); ok && r.Key == key {
		return r.Value
	}
	return ""
}

// Prefix streams the records whose keys begin with prefix, in order.
func (f *File) Prefix(prefix string) Stream { return f.Range(prefix, After(prefix), false) }

// After returns the least key above all those that begin with prefix.
func After(prefix string) string {
	end := []byte(prefix)
	for end[len(end)-1] == 0xFF {
		end = end[:len(end)-1]
	}
	end[len(end)-1]++
	return string(end)
}

// Range streams the records from one key up to, but not including, another.
func (f *File) Range(from, to string, backwards bool) Stream {
	c := &cursor{file: f}
	return func() (r Record, ok bool) {
		switch {
		case c.path == nil && backwards:
			c.seek(to)
			r, ok = c.move(-1)
		case c.path == nil:
			r, ok = c.seek(from)
		case backwards:
			r, ok = c.move(-1)
		default:
			r, ok = c.move(+1)
		}
		return r, ok && from <= r.Key && r.Key < to
	}
}
