package store

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
)

// Gleaning is what could be told about a file that Glean read.
type Gleaning struct {
	Damage error // the first fault found; nil if the file's pages are all sound
	// Unsure says that pages in use could not be told from free ones, so where
	// the last copy of a record was lost, an older one may have taken its place.
	Unsure bool
}

// Glean reads a file that has not been loaded page by page, trusting no
// pointer, and visits the newest copy of each record that matches its checksum, in order.
func (f *File) Glean(ctx context.Context, visit func(Record) error) (Gleaning, error) {
	if f.Load(ctx) == nil {
		_ = f.Audit(true) // also left in f.err
	}
	g := Gleaning{Damage: f.err}
	if f.err != nil && !errors.Is(f.err, ErrDamaged) && !errors.Is(f.err, ErrForeign) {
		return g, f.err
	}
	newest := uint32(math.MaxUint32)
	if f.meta.pages != 0 {
		newest = uint32(f.meta.commit) // a later one was interrupted
		if f.free == nil {
			_ = f.loadFreeList() // a file that is cut off may still have it
		}
	}
	if g.Unsure = f.free == nil || errors.Is(f.err, errFreed); g.Unsure {
		f.free, f.meta.pages = nil, math.MaxUint64
	}

	var found Sorter
	defer found.Close()
	for id := uint64(2); id < min(f.meta.pages, uint64(f.size+pageSize-1)/pageSize); id++ {
		if _, free := slices.BinarySearch(f.free, id); free {
			continue
		}
		if err := errors.Join(ctx.Err(), f.gleanPage(id, newest, &found)); err != nil {
			return g, err
		}
	}
	kept, err := visitNewest(found.Sorted(), visit)
	if kept == 0 && err == nil {
		err = g.Damage
	}
	return g, errors.Join(err, found.Close())
}

// gleanPage treats a page as a leaf, whatever its header says. Each value that it
// adds begins with the number of its commit.
func (f *File) gleanPage(id uint64, newest uint32, found *Sorter) error {
	data := make([]byte, pageSize)
	if _, err := f.data.ReadAt(data, int64(id)*pageSize); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if more := uint64(native.Uint32(data[12:])); native.Uint64(data) == id && more > 0 && more < maxPages {
		data = make([]byte, min(int64(1+more)*pageSize, max(pageSize, f.size-int64(id)*pageSize)))
		if _, err := f.data.ReadAt(data, int64(id)*pageSize); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
	}
	if start, keyEnd, end, ok := leafSlot(data, 0); ok && end-keyEnd > 16 && string(data[start:keyEnd]) == bucket {
		data = data[keyEnd+16:] // the list of buckets, with a small bucket's leaf inside
	}
	for i := 0; headerSize+slotSize*(i+1) <= min(len(data), pageSize); i++ {
		if start, keyEnd, end, ok := leafSlot(data, i); ok && sealed(data[start:end], keyEnd-start) {
			if commit := binary.LittleEndian.Uint32(data[end-sealSize:]); commit <= newest {
				value := append(binary.BigEndian.AppendUint32(nil, commit), data[keyEnd:end-sealSize]...)
				found.Add(Record{string(data[start:keyEnd]), string(value)})
			}
		}
	}
	return nil
}

func visitNewest(copies Stream, visit func(Record) error) (kept int, err error) {
	for next, more := copies(); more && err == nil; kept++ {
		best := next
		for ; more && next.Key == best.Key; next, more = copies() {
			best.Value = max(best.Value, next.Value)
		}
		if best.Value = best.Value[4:]; best.Key == firstKey || best.Key == lastKey {
			err = checkFormat(best.Value)
		} else {
			err = visit(best)
		}
	}
	return kept, err
}
