// Package memo remembers answers by a key of two words, in bounded memory.
package memo

// Key is what an answer is remembered by. The zero Key is not allowed.
type Key struct{ A, B uint64 }

// Table is a direct-mapped cache in front of a map. The map keeps two busy
// keys that share a slot from being worked out again and again.
type Table[V any] struct {
	slots []slot[V]
	shift uint
	all   map[Key]V
}

type slot[V any] struct {
	key   Key
	value V
}

// spare is how many times the number of slots the map may hold before it is emptied.
const spare = 4

// New returns a table with 2^bits slots.
func New[V any](bits uint) *Table[V] {
	return &Table[V]{slots: make([]slot[V], 1<<bits), shift: 64 - bits, all: map[Key]V{}}
}

func (t *Table[V]) slot(key Key) *slot[V] {
	hash := (key.A ^ key.A>>29 ^ key.B*0xbf58476d1ce4e5b9) * 0x9e3779b97f4a7c15
	return &t.slots[hash>>(t.shift&63)]
}

// Peek is a Get that looks only in the cache, and so has no branch: its answer
// is sound if miss is 0.
func (t *Table[V]) Peek(key Key) (value V, miss uint64) {
	s := t.slot(key)
	return s.value, s.key.A ^ key.A | (s.key.B ^ key.B)
}

// Get returns the answer for key, if it is remembered.
func (t *Table[V]) Get(key Key) (V, bool) {
	s := t.slot(key)
	if s.key == key {
		return s.value, true
	}
	value, known := t.all[key]
	if known {
		*s = slot[V]{key, value}
	}
	return value, known
}

// Cache remembers an answer that is cheap to work out again, until its slot is needed.
func (t *Table[V]) Cache(key Key, value V) { *t.slot(key) = slot[V]{key, value} }

// Put remembers an answer.
func (t *Table[V]) Put(key Key, value V) {
	if len(t.all) >= spare*len(t.slots) {
		clear(t.all)
	}
	t.all[key], *t.slot(key) = value, slot[V]{key, value}
}
