package census

import (
	"cmp"
	"slices"
	"sort"
)

// MaxIndex is one past the greatest soup index.
const MaxIndex uint64 = 1 << 63

// Span is the soup indices from From up to, but not including, To.
type Span struct{ From, To uint64 }

// Spans is a set of soup indices: ascending spans, none empty and none touching.
// Methods never change their receiver.
type Spans []Span

// Range returns the set of n indices that starts at from.
func Range(from, n uint64) Spans {
	if n == 0 {
		return nil
	}
	return Spans{{from, from + n}}
}

// Count is the number of soups.
func (s Spans) Count() (n uint64) {
	for _, span := range s {
		n += span.To - span.From
	}
	return n
}

// Union returns the soups in s or t.
func (s Spans) Union(t Spans) Spans {
	if len(t) > len(s) {
		s, t = t, s
	}
	if len(t) == 0 {
		return s
	}
	// Only the stretch of s that t meets is gone through: a cluster's tasks can leave thousands of spans.
	from := sort.Search(len(s), func(i int) bool { return s[i].To >= t[0].From })
	to := sort.Search(len(s), func(i int) bool { return s[i].From > t[len(t)-1].To })
	all := slices.Concat(s[from:to], t)
	slices.SortFunc(all, func(a, b Span) int { return cmp.Compare(a.From, b.From) })
	union := all[:1]
	for _, span := range all[1:] {
		if last := &union[len(union)-1]; span.From <= last.To {
			last.To = max(last.To, span.To)
		} else {
			union = append(union, span)
		}
	}
	return slices.Concat(s[:from], union, s[to:])
}

// Without returns the soups in s and not in t.
func (s Spans) Without(t Spans) Spans {
	var rest Spans
	for _, span := range s {
		for len(t) > 0 && t[0].To <= span.From {
			t = t[1:]
		}
		for _, hole := range t {
			if hole.From >= span.To {
				break
			}
			if hole.From > span.From {
				rest = append(rest, Span{span.From, hole.From})
			}
			span.From = hole.To
		}
		if span.From < span.To {
			rest = append(rest, span)
		}
	}
	return rest
}

// Intersect returns the soups in both s and t.
func (s Spans) Intersect(t Spans) Spans { return s.Without(s.Without(t)) }

// First returns the n lowest indices, or all of them if there are fewer.
func (s Spans) First(n uint64) Spans {
	var first Spans
	for _, span := range s {
		take := min(n, span.To-span.From)
		first = append(first, Range(span.From, take)...)
		n -= take
	}
	return first
}
