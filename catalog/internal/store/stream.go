package store

import (
	"bufio"
	"container/heap"
	"io"
	"slices"
	"strings"
)

// Stream returns records one by one, and false after the last.
type Stream func() (Record, bool)

// All ranges over the rest of the stream.
func (s Stream) All(yield func(Record) bool) {
	for {
		if r, ok := s(); !ok || !yield(r) {
			return
		}
	}
}

// Sorted sorts records by key in place, and streams them.
func Sorted(records []Record) Stream {
	sortRecords(records)
	return func() (r Record, ok bool) {
		if ok = len(records) > 0; ok {
			r, records = records[0], records[1:]
		}
		return r, ok
	}
}

func sortRecords(records []Record) {
	slices.SortFunc(records, func(a, b Record) int { return strings.Compare(a.Key, b.Key) })
}

// Merge interleaves ascending streams. Of equal keys, the earlier stream's comes first.
func Merge(streams ...Stream) Stream {
	var h heads
	for rank, s := range streams {
		if r, ok := s(); ok {
			h = append(h, &head{r, rank, s})
		}
	}
	heap.Init(&h)
	return func() (Record, bool) {
		if len(h) == 0 {
			return Record{}, false
		}
		least := h[0].Record
		if r, ok := h[0].rest(); ok {
			h[0].Record = r
			heap.Fix(&h, 0)
		} else {
			heap.Pop(&h)
		}
		return least, true
	}
}

type head struct {
	Record
	rank int
	rest Stream
}

type heads []*head

func (h heads) Len() int      { return len(h) }
func (h heads) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *heads) Push(x any)   { *h = append(*h, x.(*head)) }

func (h heads) Less(i, j int) bool {
	order := strings.Compare(h[i].Key, h[j].Key)
	return order < 0 || order == 0 && h[i].rank < h[j].rank
}

func (h *heads) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// Sorter sorts any number of records in bounded memory, through temporary files.
type Sorter struct {
	Keep int // if not 0, only this many of the least records are wanted

	records []Record
	size    int
	bar     string // with Keep, a key that enough others are below
	spilled []Stream
	closers []func()
	err     error
}

// sortMemory is how many bytes a Sorter holds. Tests lower it.
var sortMemory = 24 << 20

// Add takes a record, and keeps its strings.
func (s *Sorter) Add(r Record) {
	const recordSize = 48
	if s.bar != "" && r.Key > s.bar || s.err != nil {
		return
	}
	s.records = append(s.records, r)
	s.size += recordSize + len(r.Key) + len(r.Value)
	switch {
	case s.size > sortMemory:
		s.err = s.spill()
	case s.Keep > 0 && len(s.records)/2 > s.Keep:
		sortRecords(s.records)
		s.records, s.size = s.records[:s.Keep], s.size/2
		s.bar = s.records[s.Keep-1].Key
	}
}

func (s *Sorter) spill() error {
	file, release, err := scratch()
	if err != nil {
		return err
	}
	s.closers = append(s.closers, release)
	out := bufio.NewWriterSize(file, 1<<16)
	for r := range Sorted(s.records).All {
		sizes := native.AppendUint32(native.AppendUint32(out.AvailableBuffer(), uint32(len(r.Key))), uint32(len(r.Value)))
		_, _ = out.Write(append(append(sizes, r.Key...), r.Value...)) // Flush reports a failure
	}
	if err := out.Flush(); err != nil {
		return scratchError(err)
	}
	s.spilled = append(s.spilled, s.reread(bufio.NewReaderSize(io.NewSectionReader(file, 0, 1<<62), 1<<16), len(s.records)))
	clear(s.records)
	s.records, s.size = s.records[:0], 0
	return nil
}

func (s *Sorter) reread(in io.Reader, left int) Stream {
	var buf []byte
	read := func(n int) {
		buf = slices.Grow(buf[:0], n)[:n]
		if _, err := io.ReadFull(in, buf); err != nil {
			s.err = scratchError(err)
			clear(buf)
		}
	}
	return func() (Record, bool) {
		if left == 0 {
			return Record{}, false
		}
		left--
		read(8)
		keySize, valueSize := int(native.Uint32(buf)), int(native.Uint32(buf[4:]))
		read(keySize + valueSize)
		text := string(buf)
		return Record{text[:keySize], text[keySize:]}, s.err == nil
	}
}

// Sorted streams what was added. Call it once, and Close afterwards.
func (s *Sorter) Sorted() Stream { return Merge(append(s.spilled, Sorted(s.records))...) }

// Close frees the temporary files, and reports whether any record was lost.
func (s *Sorter) Close() error {
	for _, release := range s.closers {
		release()
	}
	s.closers, s.records = nil, nil
	return s.err
}
