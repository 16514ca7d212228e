package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"hash/fnv"
	"io"
	"slices"
)

// bbolt's pages, in its format 2:
//
//	header    id:8 flags:2 count:2 overflow:4     overflow: how many more pages it runs on to
//	meta      magic:4 version:4 pageSize:4 _:4 root:8 _:8 freeList:8 pages:8 commit:8 fnv:8
//	branch    count × (offset:4 keySize:4 child:8), then the keys
//	leaf      count × (flags:4 offset:4 keySize:4 valueSize:4), then the keys and values
//	free list count × id:8                        a count of 0xFFFF: the first id is the count
//
// bbolt leaves no gaps in a page, and a branch's key is its child's first. So
// every size, count, key and pointer can be held against another, and the rest
// is under a record's checksum.
const (
	pageSize   = 4096
	headerSize = 16
	slotSize   = 16
	maxValue   = 24 << 20                // room for the longest code
	maxPages   = 5 * maxValue / pageSize // that one page may run to: bbolt splits any with more than four records

	branchPage, leafPage, freeListPage = 0x01, 0x02, 0x10
	boltMagic, boltVersion             = 0xED0CDAED, 2
)

var (
	native     = binary.NativeEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)

	errFreed = errors.New("a page is both in use and free")
)

// seal appends a record to buf as it is stored: the key, the value, the number of
// the commit that wrote it, and a checksum of all three.
func seal(buf []byte, r Record, commit uint64) []byte {
	start := len(buf)
	buf = binary.LittleEndian.AppendUint32(append(append(buf, r.Key...), r.Value...), uint32(commit))
	return binary.LittleEndian.AppendUint32(buf, crc32.Checksum(buf[start:], castagnoli))
}

const sealSize = 8

// sealed reports whether a stored record matches its checksum.
func sealed(data []byte, keySize int) bool {
	end := len(data) - 4
	return len(data) > keySize+sealSize && crc32.Checksum(data[:end], castagnoli) == binary.LittleEndian.Uint32(data[end:])
}

// meta describes a commit.
type meta struct{ root, freeList, pages, commit uint64 }

// IsBolt reports whether either meta page of a file has bbolt's magic number.
func IsBolt(file io.ReaderAt) bool {
	var word [4]byte
	return slices.ContainsFunc([]int64{0, pageSize}, func(at int64) bool {
		_, err := file.ReadAt(word[:], at+headerSize)
		return err == nil && native.Uint32(word[:]) == boltMagic
	})
}

// loadMeta demands both meta pages: with one, bbolt would silently lose the last commit.
func (f *File) loadMeta() error {
	if f.size == 0 {
		return fmt.Errorf("%w: the file is empty", ErrForeign)
	} else if !IsBolt(f.data) {
		return ErrForeign
	}
	var newest meta
	for id := range int64(2) {
		var m [64]byte
		if _, err := f.data.ReadAt(m[:], id*pageSize+headerSize); errors.Is(err, io.EOF) {
			return Damagedf("the file is cut off")
		} else if err != nil {
			return err
		}
		sum := fnv.New64a()
		sum.Write(m[:56])
		if sum.Sum64() != native.Uint64(m[56:]) {
			return Damagedf("meta page %d does not match its checksum", id)
		} else if native.Uint32(m[4:]) != boltVersion || native.Uint32(m[8:]) != pageSize {
			return ErrForeign
		}
		if commit := native.Uint64(m[48:]); commit >= newest.commit {
			newest = meta{native.Uint64(m[16:]), native.Uint64(m[32:]), native.Uint64(m[40:]), commit}
		}
	}
	f.meta = newest
	if newest.pages > uint64(f.size/pageSize) {
		return Damagedf("the file is cut off: it has %d of %d bytes", f.size, newest.pages*pageSize)
	}
	return nil
}

// extent is a page and those that it runs on to.
type extent struct{ id, pages uint64 }

// read returns a page's bytes, which last until the next read.
func (f *File) read(id uint64) ([]byte, extent, error) {
	if err := f.ctx.Err(); err != nil {
		return nil, extent{}, err
	}
	if _, free := slices.BinarySearch(f.free, id); free {
		return nil, extent{}, fmt.Errorf("%w: %w (page %d)", ErrDamaged, errFreed, id)
	}
	e := extent{id, 1}
	for {
		if id < 2 || id >= f.meta.pages || e.pages > min(f.meta.pages-id, maxPages) {
			return nil, e, Damagedf("page %d lies outside the file", id)
		}
		f.buffer = slices.Grow(f.buffer[:0], int(e.pages)*pageSize)[:e.pages*pageSize]
		if _, err := f.data.ReadAt(f.buffer, int64(id)*pageSize); errors.Is(err, io.EOF) {
			return nil, e, Damagedf("the file is cut off before page %d", id)
		} else if err != nil {
			return nil, e, err
		}
		if native.Uint64(f.buffer) != id {
			return nil, e, Damagedf("page %d is not where it should be", id)
		}
		pages := 1 + uint64(native.Uint32(f.buffer[12:]))
		if pages <= e.pages {
			return f.buffer, e, nil
		}
		e.pages = pages
	}
}

func flagsAndCount(data []byte) (flags uint16, count int) {
	return native.Uint16(data[8:]), int(native.Uint16(data[10:]))
}

func (f *File) loadFreeList() error {
	data, e, err := f.read(f.meta.freeList)
	if err != nil {
		return err
	}
	flags, count := flagsAndCount(data)
	ids := data[headerSize:]
	if count == 0xFFFF {
		count, ids = int(min(native.Uint64(ids), uint64(len(ids)))), ids[8:]
	}
	if flags != freeListPage || count > len(ids)/8 {
		return Damagedf("the list of free pages is garbled")
	}
	free := make([]uint64, count)
	for i, least := 0, uint64(2); i < count; i, least = i+1, free[i]+1 {
		if free[i] = native.Uint64(ids[8*i:]); free[i] < least || free[i] >= f.meta.pages {
			return Damagedf("the list of free pages is garbled")
		}
	}
	f.free, f.overhead = free, append(f.overhead, e)
	return nil
}

// page is a branch or a leaf that has passed every check that it can alone.
type page struct {
	extent
	records  []Record // at least one; a branch has only keys
	children []uint64 // nil in a leaf
}

// leafSlot returns where the i'th record of a leaf lies, and whether that is within data.
func leafSlot(data []byte, i int) (start, keyEnd, end int, ok bool) {
	at := headerSize + slotSize*i
	slot := data[at : at+slotSize]
	offset, keySize, valueSize := uint64(native.Uint32(slot[4:])), uint64(native.Uint32(slot[8:])), uint64(native.Uint32(slot[12:]))
	start = at + int(offset)
	return start, start + int(keySize), start + int(keySize+valueSize), offset+keySize+valueSize <= uint64(len(data)-at)
}

func parsePage(data []byte, e extent) (*page, error) {
	flags, count := flagsAndCount(data)
	next := headerSize + slotSize*count // where the next key must begin
	if flags != leafPage && flags != branchPage || count == 0 || next > len(data) {
		return nil, Damagedf("page %d has a garbled header", e.id)
	}
	p := &page{extent: e, records: make([]Record, count)}
	if flags == branchPage {
		p.children = make([]uint64, count)
	}
	text := string(data)
	for i := range count {
		at := headerSize + slotSize*i
		var sound bool
		if flags == leafPage {
			start, keyEnd, end, ok := leafSlot(data, i)
			if sound = ok && start == next && native.Uint32(data[at:]) == 0 && sealed(data[start:end], keyEnd-start); sound {
				p.records[i], next = Record{text[start:keyEnd], text[keyEnd : end-sealSize]}, end
			}
		} else {
			offset, keySize := uint64(native.Uint32(data[at:])), uint64(native.Uint32(data[at+4:]))
			if sound = offset == uint64(next-at) && keySize <= uint64(len(data)-next); sound {
				p.records[i].Key, p.children[i] = text[next:next+int(keySize)], native.Uint64(data[at+8:])
				next += int(keySize)
			}
		}
		if !sound || i > 0 && p.records[i-1].Key >= p.records[i].Key {
			return nil, Damagedf("record %d of page %d fails its checks", i, e.id)
		}
	}
	if next <= len(data)-pageSize {
		return nil, Damagedf("page %d has a garbled length", e.id)
	}
	return p, nil
}

func (f *File) page(id uint64) (*page, error) {
	const cached = 2048
	if p := f.cache[id]; p != nil {
		return p, nil
	}
	data, e, err := f.read(id)
	if err != nil {
		return nil, err
	}
	p, err := parsePage(data, e)
	if err == nil && e.pages == 1 {
		if len(f.cache) == cached {
			clear(f.cache)
		}
		f.cache[id] = p
	}
	return p, err
}

// loadRoot finds our bucket, which is the only entry in bbolt's list of buckets.
func (f *File) loadRoot() error {
	const bucketHeader = 16 // the root's id, or 0 if the bucket is so small that its one leaf follows
	data, e, err := f.read(f.meta.root)
	if err != nil {
		return err
	}
	flags, count := flagsAndCount(data)
	start, keyEnd, end, ok := leafSlot(data, 0)
	if flags != leafPage || count != 1 || !ok || string(data[start:keyEnd]) != bucket {
		return fmt.Errorf("%w, or one whose list of buckets is damaged", ErrForeign)
	}
	value := data[keyEnd:end]
	switch {
	case native.Uint32(data[headerSize:]) != 1 || len(value) < bucketHeader:
	case native.Uint64(value) != 0 && len(value) == bucketHeader:
		f.overhead = append(f.overhead, e)
		f.root, err = f.page(native.Uint64(value))
		return err
	case native.Uint64(value) == 0 && len(value) > bucketHeader+headerSize:
		f.overhead = append(f.overhead, e)
		f.root, err = parsePage(value[bucketHeader:], extent{id: e.id})
		return err
	}
	return Damagedf("the list of buckets is garbled")
}
