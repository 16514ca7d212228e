package ash

import (
	"lifezoo/engine/object"
	"lifezoo/search/internal/memo"
)

// ID is a Settler's number for a code. They count up from 0.
type ID int32

// knowledge is what a settler remembers from one pattern to the next.
type knowledge struct {
	codes []string
	ids   map[string]ID
	// Roughly what the codes take, and the two maps of large shapes.
	codeBytes, shapeBytes int

	smallObjects *memo.Table[[]ID] // by island; nil if it cannot stand alone
	smallShips   *memo.Table[*ship]
	largeObjects map[string][]ID
	largeShips   map[string]*ship
}

func newKnowledge() knowledge {
	return knowledge{
		ids:          map[string]ID{},
		smallObjects: memo.New[[]ID](11), smallShips: memo.New[*ship](12),
		largeObjects: map[string][]ID{}, largeShips: map[string]*ship{},
	}
}

const (
	entryBytes = 100 // the cost of an entry in a map, besides its key
	maxBytes   = 2 << 20
)

// makeRoom comes before remembering a large shape, and forgets them all when there are too many.
func (k *knowledge) makeRoom(bytes int) {
	if k.shapeBytes += entryBytes + bytes; k.shapeBytes > maxBytes {
		clear(k.largeObjects)
		clear(k.largeShips)
		k.shapeBytes = 0
	}
}

// Code returns the code that an ID stands for.
func (k *knowledge) Code(id ID) string { return k.codes[id] }

// Full reports whether the settler has learnt so much that it should be
// replaced by a new one, to keep memory flat.
func (k *knowledge) Full() bool { return k.codeBytes > maxBytes }

func (k *knowledge) id(code string) ID {
	id, known := k.ids[code]
	if !known {
		id = ID(len(k.codes))
		k.ids[code], k.codes = id, append(k.codes, code)
		k.codeBytes += entryBytes + len(code)
	}
	return id
}

func (k *knowledge) idsOf(objects []*object.Object) []ID {
	ids := make([]ID, len(objects))
	for i, o := range objects {
		ids[i] = k.id(o.Code)
	}
	return ids
}
