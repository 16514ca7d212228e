package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// growth is the step in which the file grows, in place of bbolt's 16 MB.
const growth = 256 << 10

// Commit makes all the changes or none; an empty value deletes its key. f must be
// locked for writing, and can only be closed afterwards. It writes nothing
// unless every page that bbolt will copy is sound.
func (f *File) Commit(changes map[string]string) error {
	keys := slices.Sorted(maps.Keys(changes)) // in any other order, bbolt is quadratic
	c := cursor{file: f}
	for _, key := range keys {
		f.Fail(fits(changes[key]))
		c.seek(key)
		if changes[key] == "" { // a leaf that shrinks is joined to a neighbour
			c.nextLeaf(-1)
			c.seek(key)
			c.nextLeaf(+1)
		}
	}
	if f.err != nil || len(keys) == 0 {
		return f.err
	}
	return withBolt(f.locked, false, func(db *bolt.DB) error {
		return db.Update(func(tx *bolt.Tx) (err error) {
			b := tx.Bucket([]byte(bucket))
			for _, key := range keys {
				if value := changes[key]; value == "" {
					err = b.Delete([]byte(key))
				} else {
					data := seal(nil, Record{key, value}, uint64(tx.ID()))
					err = b.Put(data[:len(key)], data[len(key):])
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	})
}

func fits(value string) error {
	if len(value) > maxValue {
		return fmt.Errorf("a record cannot hold more than %d MiB", maxValue>>20)
	}
	return nil
}

// Touches reports whether Commit would rewrite more than this many leaves.
func (f *File) Touches(changes map[string]string, leaves int) bool {
	if len(changes) <= leaves {
		return false
	}
	c, touched := cursor{file: f}, map[uint64]bool{}
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		if _, ok := c.seek(key); ok {
			touched[c.path[len(c.path)-1].id] = true
		}
	}
	return len(touched) > leaves
}

// withBolt lends an open file to bbolt, which closes it.
func withBolt(file *os.File, noSync bool, use func(*bolt.DB) error) (err error) {
	// bbolt maps the file, so one that is cut short under it raises a signal.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if p := recover(); p != nil {
			err = Damagedf("%v", p)
		}
	}()
	db, err := bolt.Open(file.Name(), 0, &bolt.Options{
		OpenFile: func(string, int, fs.FileMode) (*os.File, error) { return file, nil },
		PageSize: pageSize, FreelistType: bolt.FreelistArrayType, NoStatistics: true, NoSync: noSync, NoGrowSync: noSync,
	})
	if err != nil {
		return err
	}
	defer db.Close() // whatever was committed is on the disk already
	db.AllocSize = growth
	return use(db)
}

// Fill gives a new file its records, in ascending order.
type Fill func(put func(Record) error) error

// Create writes a new file, which appears whole or not at all. If path
// exists and is not an empty file that may go, the error is fs.ErrExist.
func Create(path string, overEmpty bool, fill Fill) error {
	info, err := os.Lstat(path)
	if overEmpty = overEmpty && err == nil && info.Mode().IsRegular() && info.Size() == 0; err == nil && !overEmpty {
		return fs.ErrExist
	}
	temp := filepath.Join(filepath.Dir(path), ".lifezoo-"+rand.Text()+".tmp")
	defer os.Remove(temp)
	if err := build(temp, fill); err != nil {
		return err
	}
	if err = os.Link(temp, path); err != nil {
		if _, absent := os.Lstat(path); overEmpty || absent != nil { // some file systems have no links
			err = os.Rename(temp, path)
		}
	}
	syncFolder(path)
	return err
}

// Replace puts a new file in the place of f, which must be locked for writing
// and can only be closed afterwards. fill may read f.
func (f *File) Replace(fill Fill) error {
	path, err := filepath.EvalSymlinks(f.locked.Name())
	if err != nil {
		return err
	}
	info, err := f.locked.Stat()
	if err != nil {
		return err
	}
	// The lock makes a fixed name safe, and what a killed process left is cleared.
	temp := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".tmp")
	os.Remove(temp)
	defer os.Remove(temp)
	if err := errors.Join(build(temp, fill), f.err); err != nil {
		return err
	}
	if err := os.Chmod(temp, info.Mode().Perm()); err != nil {
		return err
	}
	if runtime.GOOS == "windows" { // where an open file cannot be replaced
		f.Close()
	}
	defer syncFolder(path)
	return os.Rename(temp, path)
}

// syncFolder makes a new name outlast a power cut, where the system can.
func syncFolder(path string) {
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}

func build(path string, fill Fill) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write in %s: %s", filepath.Dir(path), pathErr.Err.Error())
	}
	defer file.Close()
	return withBolt(file, true, func(db *bolt.DB) error {
		b := &builder{db: db}
		if err := b.put(Record{firstKey, Format}); err != nil {
			return err
		}
		if err := fill(b.put); err != nil {
			return err
		}
		if err := b.put(Record{lastKey, Format}); err != nil {
			return err
		}
		if err := b.flush(); err != nil {
			return err
		}
		return db.Sync()
	})
}

// builder fills a file in many small transactions, since bbolt holds each in memory.
type builder struct {
	db   *bolt.DB
	data []byte
	ends [][2]int // of each key and each record in data
}

func (b *builder) put(r Record) error {
	const batch = 1 << 20
	if err := fits(r.Value); err != nil {
		return err
	}
	keyEnd := len(b.data) + len(r.Key)
	b.data = seal(b.data, r, 0)
	b.ends = append(b.ends, [2]int{keyEnd, len(b.data)})
	if len(b.data) < batch {
		return nil
	}
	return b.flush()
}

func (b *builder) flush() error {
	defer func() { b.data, b.ends = b.data[:0], b.ends[:0] }()
	return b.db.Update(func(tx *bolt.Tx) error {
		records, err := tx.CreateBucketIfNotExists([]byte(bucket))
		if err != nil {
			return err
		}
		records.FillPercent = 0.95
		start := 0
		for _, end := range b.ends {
			if err := records.Put(b.data[start:end[0]], b.data[end[0]:end[1]]); err != nil {
				return err
			}
			start = end[1]
		}
		return nil
	})
}
