package store

import (
	"fmt"
	"slices"
	"strings"
)

// maxDepth ends a descent that a damaged pointer has bent into a cycle.
const maxDepth = 40

func (f *File) load() error {
	f.cache = map[uint64]*page{}
	if err := f.loadMeta(); err != nil {
		return err
	}
	listErr := f.loadFreeList() // held back: another program's file may have none
	if err := f.loadRoot(); err != nil {
		return err
	} else if listErr != nil {
		return listErr
	}
	first := f.root
	for ; first.children != nil && f.depth < maxDepth; f.depth++ {
		var err error
		if first, err = f.page(first.children[0]); err != nil {
			return err
		}
	}
	if r := first.records[0]; first.children != nil || r.Key != firstKey {
		return Damagedf("the first record is missing")
	} else if err := checkFormat(r.Value); err != nil {
		return err
	}
	if f.Get(firstKey) == "" || f.Get(lastKey) == "" {
		return Damagedf("the last record is missing")
	}
	return nil
}

func checkFormat(format string) error {
	if format != Format {
		return fmt.Errorf("%w: the file has format %.20q, and this one reads format %s", ErrNewer, format, Format)
	}
	return nil
}

// child returns the i'th child of a branch that is depth levels below the root.
func (f *File) child(parent *page, i, depth int) *page {
	p, err := f.page(parent.children[i])
	if err == nil && (p.records[0].Key != parent.records[i].Key || (p.children == nil) != (depth+1 == f.depth)) {
		err = Damagedf("page %d does not belong under page %d", p.id, parent.id)
	}
	if f.Fail(err); f.err != nil {
		return nil
	}
	return p
}

// cursor is a path from the root to a record.
type cursor struct {
	file *File
	path []step
}

type step struct {
	*page
	at int
}

// seek goes to the first record at or after key. If a branch's key is damaged
// it may go down the child before, but then it steps on to the right one and finds out.
func (c *cursor) seek(key string) (Record, bool) {
	c.path = c.path[:0]
	for p := c.file.root; p != nil && c.file.err == nil; {
		at, exact := slices.BinarySearchFunc(p.records, key, func(r Record, key string) int { return strings.Compare(r.Key, key) })
		if p.children == nil {
			c.path = append(c.path, step{p, at - 1})
			return c.move(+1)
		}
		if !exact {
			at = max(at-1, 0)
		}
		c.path = append(c.path, step{p, at})
		p = c.file.child(p, at, len(c.path)-1)
	}
	return Record{}, false
}

// move goes one record forwards or backwards.
func (c *cursor) move(by int) (Record, bool) {
	level := len(c.path) - 1
	for level >= 0 && uint(c.path[level].at+by) >= uint(len(c.path[level].records)) {
		level--
	}
	if level < 0 || c.file.err != nil {
		return Record{}, false
	}
	c.path[level].at += by
	for ; level < len(c.path)-1; level++ {
		p := c.file.child(c.path[level].page, c.path[level].at, level)
		if p == nil {
			return Record{}, false
		}
		c.path[level+1] = step{p, 0}
		if by < 0 {
			c.path[level+1].at = len(p.records) - 1
		}
	}
	leaf := c.path[level]
	return leaf.records[leaf.at], true
}

// nextLeaf goes one leaf forwards or backwards.
func (c *cursor) nextLeaf(by int) {
	if c.file.err == nil {
		leaf := &c.path[len(c.path)-1]
		leaf.at = max(0, by*(len(leaf.records)-1))
		c.move(by)
	}
}

// Audit checks that every page has exactly one use. The free list has no
// checksum, and a write that trusted a damaged one would destroy records.
// Unless deep, it reads few leaves, and so about a fiftieth of the file.
func (f *File) Audit(deep bool) error {
	a := audit{f, deep, make([]bool, f.meta.pages), make([]bool, f.meta.pages)}
	for _, e := range append(f.overhead, extent{0, 2}) {
		a.use(e)
	}
	for _, id := range f.free {
		a.use(extent{id, 1})
	}
	a.walk(f.root, 0)
	for id := uint64(2); id < f.meta.pages && f.err == nil; id++ {
		if !a.used[id] && a.unread[id-1] { // the leaf before may run on
			if p, err := f.page(id - 1); err != nil {
				f.Fail(err)
			} else {
				a.use(extent{id, p.pages - 1})
			}
		}
		if !a.used[id] {
			f.Fail(Damagedf("page %d is neither in use nor free", id))
		}
	}
	return f.err
}

type audit struct {
	*File
	deep         bool
	used, unread []bool // by page
}

func (a audit) use(e extent) {
	for id := e.id; id-e.id < e.pages && a.err == nil; id++ {
		switch {
		case id >= a.meta.pages:
			a.Fail(Damagedf("page %d lies outside the file", id))
		case a.used[id]:
			a.Fail(Damagedf("page %d has two uses", id))
		default:
			a.used[id] = true
		}
	}
}

func (a audit) walk(p *page, depth int) {
	a.use(p.extent)
	for i, id := range p.children {
		if !a.deep && depth+2 == a.depth {
			a.skim(id)
		} else if child := a.child(p, i, depth); child != nil {
			a.walk(child, depth+1)
		}
	}
}

// skim accounts for a branch and its leaves by its pointers alone.
func (a audit) skim(id uint64) {
	data, e, err := a.read(id)
	if a.Fail(err); a.err != nil {
		return
	}
	a.use(e)
	_, count := flagsAndCount(data)
	for i := range min(count, (len(data)-headerSize)/slotSize) {
		leaf := native.Uint64(data[headerSize+slotSize*i+8:])
		if a.use(extent{leaf, 1}); a.err == nil {
			a.unread[leaf] = true
		}
	}
}
