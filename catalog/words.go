package catalog

import (
	"cmp"
	"slices"
	"strings"
)

// word is a name, a note or a tag, and when it was last written or removed. A
// removed one is kept, so that merging an older copy does not bring it back.
type word struct {
	text    string
	time    instant
	removed bool
}

// words is an object's names, notes or tags, newest first.
type words []word

// join keeps the latest news of each text.
func (w words) join(other words) (joined words) {
	if len(other) == 0 {
		return w
	}
	all := slices.Concat(w, other)
	slices.SortFunc(all, func(a, b word) int {
		return cmp.Or(cmp.Compare(withFlag(uint64(b.time), !b.removed), withFlag(uint64(a.time), !a.removed)), cmp.Compare(a.text, b.text))
	})
	seen := map[string]bool{}
	for _, word := range all {
		if !seen[word.text] {
			joined, seen[word.text] = append(joined, word), true
		}
	}
	return joined
}

// set writes or removes a text, later than all before even if their clock was fast.
func (w words) set(text string, removed bool, now instant) words {
	if len(w) > 0 {
		now = max(now, w[0].time+1)
	}
	return w.join(words{{text, now, removed}})
}

// replace leaves only the given text, or nothing if that is "".
func (w words) replace(text string, now instant) words {
	for _, old := range w.texts() {
		if old != text {
			w = w.set(old, true, now)
		}
	}
	if text != "" && w.texts() == nil {
		w = w.set(text, false, now)
	}
	return w
}

// texts returns copies of those that are not removed.
func (w words) texts() (texts []string) {
	for _, word := range w {
		if !word.removed {
			texts = append(texts, strings.Clone(word.text))
		}
	}
	return texts
}

func (e *entry) labelled() bool {
	return e.names.texts() != nil || e.notes.texts() != nil || e.tags.texts() != nil
}

func (e *entry) label() (l Label) {
	if names := e.names.texts(); len(names) == 1 {
		l.Name = names[0]
	} else if names != nil {
		l.Name, l.Aliases = names[0], names[1:]
	}
	l.Note, l.Tags = strings.Join(e.notes.texts(), "\n"), e.tags.texts()
	slices.SortFunc(l.Tags, func(a, b string) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a), strings.ToLower(b)), cmp.Compare(a, b))
	})
	l.Tags = slices.CompactFunc(l.Tags, strings.EqualFold)
	return l
}
