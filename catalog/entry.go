package catalog

import (
	"cmp"
	"slices"
	"strings"

	"lifezoo/engine/census"
	"lifezoo/engine/object"
)

// entry is an object as it is stored. Apart from the counts themselves, every field
// is a least, a greatest or a union, so entries join alike in any order and any number of times.
//
// An entry is never deleted. Callers do not see a count of 0, which an apgsearch
// log's mistake leaves, nor an entry that has only such counts or only a label.
type entry struct {
	rule, code     string
	object.Summary // Kind is "" until the code has been examined
	added, last    instant
	counts         []count // by census
	names, notes   []words // newest first
	tags           []string
}

type count struct {
	census  string
	n       uint64
	first   sighting
	samples []Soup
}

type sighting struct {
	time instant
	run  RunID
	soup Soup
}

// words is a name or a note, and when it was written.
type words struct {
	text string
	time instant
}

var kinds = []object.Kind{object.Still, object.Oscillator, object.Spaceship, object.Growth, object.Unsettled}

func (e *entry) key() string { return objectKey(e.rule, shortCode(e.code)) }

// within returns e with only the counts that are above 0 and that keep, if not nil, accepts.
func (e *entry) within(keep func(census string) bool) *entry {
	drop := func(c count) bool { return c.n == 0 || keep != nil && !keep(c.census) }
	if !slices.ContainsFunc(e.counts, drop) {
		return e
	}
	part := *e
	part.counts = slices.DeleteFunc(slices.Clone(e.counts), drop)
	return &part
}

// held reports whether callers see e.
func (e *entry) held() bool { return e != nil && (e.added != 0 || e.total() > 0) }

func (e *entry) total() (n uint64) {
	for _, c := range e.counts {
		n += c.n
	}
	return n
}

func (e *entry) first() (first sighting) {
	for _, c := range e.counts {
		if c.n > 0 {
			first = first.earlier(c.first)
		}
	}
	return first
}

func (e *entry) firstSeen() instant { return earliest(e.added, e.first().time) }

// finder returns the run that found e first, unless it had been added by hand.
func (e *entry) finder() (RunID, bool) {
	first := e.first()
	return first.run, first.time != 0 && first.time == e.firstSeen()
}

func (s sighting) earlier(t sighting) sighting {
	if s.time == 0 || t.time != 0 && cmp.Or(cmp.Compare(t.time, s.time), t.soup.compare(s.soup), cmp.Compare(t.run, s.run)) < 0 {
		return t
	}
	return s
}

// in returns e's count in a census, which it adds if need be.
func (e *entry) in(census string) *count {
	i, ok := slices.BinarySearchFunc(e.counts, census, func(c count, name string) int { return strings.Compare(c.census, name) })
	if !ok {
		e.counts = slices.Insert(e.counts, i, count{census: census})
	}
	return &e.counts[i]
}

// join takes in everything of other but the counts themselves, which depend on the soups that the two share.
func (e *entry) join(other *entry) {
	if e.Kind == "" {
		e.Summary = other.Summary
	}
	e.added, e.last = earliest(e.added, other.added), max(e.last, other.last)
	for _, theirs := range other.counts {
		mine := e.in(theirs.census)
		mine.first = mine.first.earlier(theirs.first)
		mine.sample(theirs.samples)
	}
	e.names, e.notes, e.tags = joinWords(e.names, other.names), joinWords(e.notes, other.notes), joinTags(e.tags, other.tags)
}

func (c *count) sample(soups []Soup) {
	if len(soups) == 0 || len(c.samples) == census.MaxSamples && c.samples[census.MaxSamples-1].compare(soups[0]) <= 0 {
		return
	}
	all := slices.Concat(c.samples, soups)
	slices.SortFunc(all, Soup.compare)
	all = slices.Compact(all)
	c.samples = all[:min(len(all), census.MaxSamples)]
}

func joinWords(a, b []words) []words {
	all := slices.Concat(a, b)
	slices.SortFunc(all, func(a, b words) int { return cmp.Or(cmp.Compare(b.time, a.time), cmp.Compare(a.text, b.text)) })
	var kept []words
	for _, w := range all {
		if !slices.ContainsFunc(kept, func(k words) bool { return k.text == w.text }) {
			kept = append(kept, w)
		}
	}
	return kept
}

func joinTags(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.CompactFunc(slices.SortedStableFunc(slices.Values(all), func(a, b string) int {
		return strings.Compare(strings.ToLower(a), strings.ToLower(b))
	}), strings.EqualFold)
}

func (e *entry) labelled() bool { return len(e.names)+len(e.notes)+len(e.tags) > 0 }

func (e *entry) label() (l Label) {
	for i, name := range e.names {
		if i == 0 {
			l.Name = strings.Clone(name.text)
		} else {
			l.Aliases = append(l.Aliases, strings.Clone(name.text))
		}
	}
	for i, note := range e.notes {
		if i > 0 {
			l.Note += "\n"
		}
		l.Note += strings.Clone(note.text)
	}
	for _, tag := range e.tags {
		l.Tags = append(l.Tags, strings.Clone(tag))
	}
	return l
}

// encode returns the value of e's record. Its key holds the rule, and the code unless that is long.
func (e *entry) encode() string {
	out := make(encoder, 0, 256)
	if len(e.code) > maxKeyCode {
		out.text(e.code)
	}
	form := uint64(slices.Index(kinds, e.Kind)) << 1
	if e.NeedsGrid {
		form |= 1
	}
	for _, n := range []uint64{form, uint64(e.Period), uint64(e.Population), uint64(e.added), uint64(e.last), uint64(len(e.counts))} {
		out.number(n)
	}
	for _, c := range e.counts {
		out.text(c.census)
		out.number(c.n)
		out.number(uint64(c.first.time))
		out.number(uint64(c.first.run))
		out.text(c.first.soup.Seed)
		out.number(c.first.soup.Index)
		out.number(uint64(len(c.samples)))
		seed := c.first.soup.Seed
		for _, soup := range c.samples {
			if soup.Seed == seed {
				out.text("") // the seed before
			} else {
				out.text(soup.Seed)
			}
			out.number(soup.Index)
			seed = soup.Seed
		}
	}
	for _, list := range [][]words{e.names, e.notes} {
		out.number(uint64(len(list)))
		for _, w := range list {
			out.text(w.text)
			out.number(uint64(w.time))
		}
	}
	out.number(uint64(len(e.tags)))
	for _, tag := range e.tags {
		out.text(tag)
	}
	return string(out)
}

func decodeEntry(key, value string) (e *entry, ok bool) {
	rule, short, _ := strings.Cut(key[len(objectTable):], "\x00")
	if short == "" {
		return nil, false
	}
	e = &entry{rule: rule}
	in := decoder{rest: value}
	var length uint64
	if length, e.code = splitRank(short); length > maxKeyCode {
		e.code = in.text()
	}
	form := in.number()
	if form>>1 >= uint64(len(kinds)) {
		return nil, false
	}
	e.Summary = object.Summary{Kind: kinds[form>>1], NeedsGrid: form&1 != 0, Period: int(in.number()), Population: int(in.number())}
	e.added, e.last = instant(in.number()), instant(in.number())
	e.counts = make([]count, in.length())
	for i := range e.counts {
		c := count{census: in.text(), n: in.number()}
		c.first = sighting{instant(in.number()), RunID(in.number()), Soup{in.text(), in.number()}}
		c.samples = make([]Soup, in.length())
		seed := c.first.soup.Seed
		for j := range c.samples {
			seed = cmp.Or(in.text(), seed)
			c.samples[j] = Soup{seed, in.number()}
		}
		e.counts[i] = c
	}
	for _, list := range []*[]words{&e.names, &e.notes} {
		for range in.length() {
			*list = append(*list, words{in.text(), instant(in.number())})
		}
	}
	for range in.length() {
		e.tags = append(e.tags, in.text())
	}
	return e, !in.short && in.rest == ""
}
