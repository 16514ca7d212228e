// Package atomicfile writes files that appear whole or not at all, and that
// never take the place of a catalogue.
package atomicfile

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// ErrCatalogue is the refusal to write over a catalogue.
var ErrCatalogue = errors.New("it is a catalogue; choose another name")

// Write gives fill a buffered writer, and puts what it wrote at path once it
// has returned nil. If it fails or ctx ends first, path is left as it was.
// A device or a pipe, such as /dev/stdout, is written in place.
func Write(ctx context.Context, path string, fill func(io.Writer) error) error {
	return write(ctx, path, fill, true)
}

// WriteUnsynced is Write without waiting for the disk: for a folder of many
// files that can be made again after a power cut.
func WriteUnsynced(ctx context.Context, path string, fill func(io.Writer) error) error {
	return write(ctx, path, fill, false)
}

// Check reports whether Write could write path, and changes nothing. Call it
// before long work whose result would otherwise have nowhere to go.
func Check(path string) error {
	t, err := examine(path)
	if err != nil || t.stream {
		return describe(path, err)
	}
	temp, err := t.createTemp()
	if err != nil {
		return describe(path, err)
	}
	return errors.Join(temp.Close(), os.Remove(temp.Name()))
}

// IsStream reports whether Write would write path in place, where a second
// Write would add to the first.
func IsStream(path string) bool {
	t, err := examine(path)
	return err == nil && t.stream
}

func write(ctx context.Context, path string, fill func(io.Writer) error, sync bool) error {
	t, err := examine(path)
	if err != nil {
		return describe(path, err)
	}
	var file *os.File
	if t.stream {
		file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	} else {
		file, err = t.createTemp()
	}
	if err != nil {
		return describe(path, err)
	}
	defer file.Close()
	if !t.stream {
		// The program may exit soon after ctx ends, without waiting for fill.
		defer context.AfterFunc(ctx, func() { os.Remove(file.Name()) })()
		defer os.Remove(file.Name())
	}

	buffer := bufio.NewWriterSize(writer{ctx, file, path}, 1<<15)
	if err := fill(buffer); err != nil {
		return err
	}
	if err := buffer.Flush(); err != nil {
		return err
	}
	if t.stream {
		return describe(path, file.Close())
	}
	return describe(path, t.replace(ctx, file, sync))
}

// writer stops when its context ends, and names the file as the user did.
type writer struct {
	ctx  context.Context
	file *os.File
	path string
}

func (w writer) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := w.file.Write(p)
	return n, describe(w.path, err)
}

// target is what a path leads to.
type target struct {
	path   string      // with links followed, so that a link stays a link
	old    fs.FileInfo // nil if there is no such file yet
	stream bool
}

func examine(path string) (t target, err error) {
	if path == "" {
		return t, errors.New("the name is empty")
	}
	t.old, err = os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return target{path: path}, nil
	case err != nil:
		return t, err
	case t.old.IsDir():
		return t, errors.New("it is a folder")
	case !t.old.Mode().IsRegular():
		return target{stream: true}, nil
	}
	// Opening it for writing also respects a file that was made read-only.
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return t, err
	}
	defer file.Close()
	if isCatalogue(file) {
		return t, ErrCatalogue
	}
	if path == "/dev/stdout" || path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/") {
		return target{stream: true}, nil // the shell has redirected it to a file
	}
	t.path, err = filepath.EvalSymlinks(path)
	return t, err
}

// isCatalogue looks for bbolt's magic number in either meta page, at every
// page size in use, so that a damaged catalogue is kept for salvage too.
func isCatalogue(file io.ReaderAt) bool {
	const magic, pageHeader = 0xED0CDAED, 16
	var word [4]byte
	for _, page := range []int64{0, 4 << 10, 16 << 10, 64 << 10} {
		if _, err := file.ReadAt(word[:], page+pageHeader); err == nil && binary.LittleEndian.Uint32(word[:]) == magic {
			return true
		}
	}
	return false
}

// createTemp makes a hidden file beside the target, where a rename is atomic.
func (t target) createTemp() (*os.File, error) {
	dir, _ := filepath.Split(t.path)
	mode := fs.FileMode(0o666)
	if t.old != nil {
		mode = t.old.Mode().Perm()
	}
	file, err := os.OpenFile(dir+".lifezoo-"+rand.Text()+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no folder %s", filepath.Clean(dir))
	}
	return file, err
}

func (t target) replace(ctx context.Context, temp *os.File, sync bool) error {
	if sync {
		if err := temp.Sync(); err != nil {
			return err
		}
	}
	if err := errors.Join(temp.Close(), ctx.Err()); err != nil {
		return err
	}
	if _, err := examine(t.path); err != nil { // a catalogue may have appeared meanwhile
		return err
	}
	return os.Rename(temp.Name(), t.path)
}

// describe names the user's path in an error, in place of the temporary one.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
