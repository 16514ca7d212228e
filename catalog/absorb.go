package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"time"
)

// corrections is what the terms and the logs do to each object, by rule and code and then census.
type corrections map[[2]string]map[string]*correction

type correction struct {
	count // n is what to add
	less  uint64
}

func (all corrections) add(code string, c count, times int) {
	key := [2]string{ruleOf(c.census), code}
	if all[key] == nil {
		all[key] = map[string]*correction{}
	}
	fix := all[key][c.census]
	if fix == nil {
		fix = &correction{count: count{census: c.census}}
		all[key][c.census] = fix
	}
	fix.first = fix.first.earlier(c.first)
	fix.sample(c.samples)
	fix.n += uint64(max(times, 0)) * c.n
	fix.less += uint64(max(-times, 0)) * c.n
}

// absorb follows a plan that lacks no soups. After an error, w must not commit.
func (w *writer) absorb(s *source, courses map[string]*course) error {
	s.gain = Gain{}
	fixes := corrections{}
	for _, c := range courses {
		w.searchedAgain(s, c, fixes)
		for _, m := range c.meetings {
			if err := w.settle(s, c, m, fixes); err != nil {
				return err
			}
		}
	}
	for _, r := range s.runs {
		w.put(r.ID.key(runTable), toJSON(r.join(load[run](w.view, r.ID.key(runTable)))))
	}
	for _, l := range s.longest {
		w.joinLongest(l)
	}

	var before, after uint64
	take := func(theirs *entry) error {
		key := [2]string{theirs.rule, theirs.code}
		defer delete(fixes, key)
		was, is, err := w.edit(theirs.rule, theirs.code, func(e *entry) error {
			before += e.total()
			err := e.absorb(theirs, courses, fixes[key])
			after += e.total()
			return err
		})
		if is && !was {
			if s.gain.Distinct++; s.listNew {
				s.gain.New = append(s.gain.New, theirs.code)
			}
		}
		return err
	}
	for theirs := range s.entries {
		if err := take(theirs); err != nil {
			return err
		}
	}
	for _, key := range slices.Collect(maps.Keys(fixes)) {
		if err := take(&entry{rule: key[0], code: key[1]}); err != nil {
			return err
		}
	}
	slices.SortFunc(s.gain.New, compareCodes)
	s.gain.Objects = after - min(before, after)
	return s.failure()
}

func (w *writer) joinLongest(l longest) {
	if key := longestTable + l.Census; len(l.Soups) > 0 {
		w.put(key, toJSON(l.join(load[longest](w.view, key))))
	}
}

func (w *writer) searchedAgain(s *source, c *course, fixes corrections) {
	now := instantOf(time.Now())
	for _, t := range c.terms {
		tallies, _ := s.cover(t.seed.key(), t.spans)
		for _, tally := range tallies {
			w.joinLongest(longestOf(t.seed.Census, t.seed.Seed, tally))
			for code, find := range tally.Finds {
				fixes.add(code, countOf(t.seed.Census, t.seed.Seed, find, now, 0), t.sign)
			}
		}
	}
}

// settle records a seed's soups, and corrects for each log so that only the one that stands is counted, once.
func (w *writer) settle(s *source, c *course, m meeting, fixes corrections) error {
	joined := m.joined
	fresh := m.theirs.spans().Without(m.mine.spans()).Count()
	s.gain.Soups += fresh
	s.gain.Skipped += m.theirs.spans().Count() - fresh
	w.seeds[joined.key()], w.changedSeeds[joined.key()] = joined, true

	for _, id := range slices.Compact([]RunID{m.mine.Log, m.theirs.Log}) {
		if id == 0 {
			continue
		}
		times := func(s seed) int { return map[bool]int{true: 1}[s.Log == id] }
		record := w.log(id)
		if record == "" && m.theirs.Log == id {
			record = s.log(id)
		}
		// Where my counts are dropped, the log's objects must be visited even if nothing is added.
		if sign := times(joined) - c.mine*times(m.mine) - c.theirs*times(m.theirs); sign != 0 || c.mine == 0 {
			if record == "" {
				return cmp.Or(s.failure(), fmt.Errorf("the counts of the apgsearch log of seed %q were lost to damage: merge that log again first", joined.Seed))
			}
			for code, n := range decodeLog(record) {
				fixes.add(code, count{census: joined.Census, n: n}, sign)
			}
		}
		if joined.Log != id {
			record, c.dropsLog = "", true
		}
		w.putLog(id, record)
	}
	return nil
}

// absorb joins theirs to e, and settles the count in each census of the source.
func (e *entry) absorb(theirs *entry, courses map[string]*course, fixes map[string]*correction) error {
	e.join(theirs)
	for name, fix := range fixes {
		c := e.in(name)
		if c.sample(fix.samples); c.first.time == 0 {
			c.first = fix.first
		}
	}
	for i := range e.counts {
		mine := &e.counts[i]
		course := courses[mine.census]
		if course == nil {
			continue
		}
		var given uint64
		if j := slices.IndexFunc(theirs.counts, func(c count) bool { return c.census == mine.census }); j >= 0 {
			given = theirs.counts[j].n
		}
		fix := cmp.Or(fixes[mine.census], &correction{})
		n, carry := bits.Add64(uint64(course.mine)*mine.n, uint64(course.theirs)*given, 0)
		n, more := bits.Add64(n, fix.n, 0)
		if carry+more != 0 {
			return fmt.Errorf("the count of %.80s would not fit in 64 bits", e.code)
		}
		n -= min(n, fix.less)
		if !course.dropsLog {
			// The sum can fall below a part only if salvage lost the object from the other part.
			n = max(n, mine.n, given)
		}
		mine.n = n
	}
	return nil
}
