package catalog

import (
	"slices"
	"strings"

	"lifezoo/engine/census"
)

// Counts are kept by census and not by soup, so where a source shares soups
// with the catalogue, some must be searched again. There are three ways, and each
// census takes the one that searches least:
//
//	mine + theirs − the soups in both
//	mine          + the soups that only they have
//	       theirs + the soups that only I have
type way struct{ mine, theirs int } // 1 to take that side's counts, else 0

var ways = []way{{1, 1}, {1, 0}, {0, 1}}

// meeting is one seed as the two sides have it.
type meeting struct {
	mine, theirs, joined seed
	unsearched           census.Spans // see seed.join
}

func meet(mine, theirs seed) meeting {
	joined, unsearched := theirs.join(mine)
	return meeting{mine, theirs, joined, unsearched}
}

// term is some soups whose tally is to be added or taken away.
type term struct {
	seed  seed // as it will be
	spans census.Spans
	sign  int
}

func (w way) terms(meetings []meeting) (terms []term) {
	for _, m := range meetings {
		add := func(spans census.Spans, sign int) {
			if spans != nil {
				terms = append(terms, term{m.joined, spans, sign})
			}
		}
		switch mine, theirs := m.mine.Exact, m.theirs.Exact; {
		case w.theirs == 0:
			add(theirs.Without(mine), +1)
		case w.mine == 0:
			add(mine.Without(theirs), +1)
		default:
			add(theirs.Intersect(mine), -1)
		}
		add(m.unsearched, +1)
	}
	return terms
}

// course is how one census of a source goes in.
type course struct {
	way
	meetings []meeting
	terms    []term
	dropsLog bool // so a count may fall
}

// plan returns the course for each census of s, and the soups that must be searched before they can be followed.
func (w *writer) plan(s *source) (courses map[string]*course, missing []term) {
	meetings := map[string][]meeting{}
	for _, theirs := range s.seeds {
		meetings[theirs.Census] = append(meetings[theirs.Census], meet(w.seed(theirs.key()), theirs))
	}
	courses = map[string]*course{}
	for name, met := range meetings {
		var least uint64
		for _, way := range ways {
			if way.mine == 0 {
				met = append(slices.Clip(met), w.unmet(name, met)...)
			}
			c := &course{way: way, meetings: met, terms: way.terms(met)}
			var cost uint64
			for _, t := range c.terms {
				_, spans := s.cover(t.seed.key(), t.spans)
				cost += spans.Count()
			}
			if courses[name] == nil || cost < least {
				courses[name], least = c, cost
			}
			if least == 0 {
				break
			}
		}
		for _, t := range courses[name].terms {
			if _, t.spans = s.cover(t.seed.key(), t.spans); t.spans != nil {
				missing = append(missing, t)
			}
		}
	}
	return courses, missing
}

// unmet returns the meetings of a census's seeds that only the catalogue has.
func (w *writer) unmet(census string, met []meeting) (rest []meeting) {
	prefix, keys := seedKey(census, ""), map[string]bool{}
	for r := range w.Prefix(prefix).All {
		keys[r.Key] = true
	}
	for key := range w.changedSeeds {
		if strings.HasPrefix(key, prefix) {
			keys[key] = true
		}
	}
	for _, m := range met {
		delete(keys, m.theirs.key())
	}
	for key := range keys {
		mine := w.seed(key)
		rest = append(rest, meet(mine, seed{Census: mine.Census, Seed: mine.Seed}))
	}
	return rest
}
