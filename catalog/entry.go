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
	rule, code         string
	object.Summary     // Kind is "" until the code has been examined
	added, last        instant
	counts             []count // by census
	names, notes, tags words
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
	e.names, e.notes, e.tags = e.names.join(other.names), e.notes.join(other.notes), e.tags.join(other.tags)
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

// encode returns the value of e's record. Its key holds the rule, and the code unless that is long.
func (e *entry) encode() string {
	out := make(encoder, 0, 256)
	if len(e.code) > maxKeyCode {
		out.text(e.code)
	}
	form := withFlag(uint64(slices.Index(object.Kinds, e.Kind)), e.NeedsGrid)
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
	for _, list := range []words{e.names, e.notes, e.tags} {
		out.number(uint64(len(list)))
		for _, w := range list {
			out.text(w.text)
			out.number(withFlag(uint64(w.time), w.removed))
		}
	}
	return string(out)
}

func withFlag(n uint64, flag bool) uint64 {
	if flag {
		return n<<1 | 1
	}
	return n << 1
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
	if form>>1 >= uint64(len(object.Kinds)) {
		return nil, false
	}
	e.Summary = object.Summary{Kind: object.Kinds[form>>1], NeedsGrid: form&1 != 0, Period: int(in.number()), Population: int(in.number())}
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
	for _, list := range []*words{&e.names, &e.notes, &e.tags} {
		for range in.length() {
			text, n := in.text(), in.number()
			*list = append(*list, word{text, instant(n >> 1), n&1 != 0})
		}
	}
	return e, !in.short && in.rest == ""
}
