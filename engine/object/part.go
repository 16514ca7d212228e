package object

import (
	"slices"

	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// Part separates a pattern into objects: groups of islands that each evolve
// alone exactly as they do together, and cannot be parted further. The codes of
// the result do not depend on p's phase, orientation or position. Part panics
// unless p repeats after the given number of generations.
func Part(u rule.Universe, p pattern.Pattern, period int) []*Object {
	return part(u, p, period, false)
}

func part(u rule.Universe, p pattern.Pattern, period int, canonical bool) []*Object {
	groups, contacts, period := islands(u, p, Cycle(u, p, period).Period)
	s := parting{&u.Rule, contacts}
	if s.joinForced(groups) {
		return objects(u, groups.Split(p), period)
	}
	// Some island has a choice of partners. Islands with no chain of contacts
	// between them choose apart; the rest choose in their canonical form.
	related := slices.Clone(groups)
	for _, c := range contacts {
		for _, side := range c {
			if side.cells != 0 {
				related.Join(c[0].island, side.island)
			}
		}
	}
	if related.Count() == 1 {
		if !canonical {
			u, p = rebuilt(u, p, period)
			return part(u, p, period, true)
		}
		if related = s.search(groups, nil); related == nil {
			return objects(u, []pattern.Pattern{p}, period)
		}
	}
	var all []*Object
	for _, piece := range related.Split(p) {
		all = append(all, Part(u, piece, period)...)
	}
	return all
}

func objects(u rule.Universe, pieces []pattern.Pattern, period int) []*Object {
	all := make([]*Object, len(pieces))
	for i, piece := range pieces {
		all[i] = Find(u, piece, period)
	}
	return all
}

// rebuilt returns p in the phase and orientation of its code.
func rebuilt(u rule.Universe, p pattern.Pattern, period int) (rule.Universe, pattern.Pattern) {
	c, _ := parse(Find(u, p, period).Code)
	cells, _ := decode(c.body)
	return rule.Universe{Rule: u.Rule, Grid: c.grid}, cells
}

// parting looks for groups of islands of which none gives birth at a contact.
type parting struct {
	rule     *rule.Rule
	contacts []contact
}

// partners returns a group that would give birth at c, and the groups that could stop it.
func (s parting) partners(groups pattern.Groups, c *contact) (needy int32, others []int32) {
	for _, side := range c {
		needy, others = groups.Find(side.island), others[:0]
		var cells rule.Neighbourhood
		for _, other := range c {
			switch group := groups.Find(other.island); {
			case other.cells == 0:
			case group == needy:
				cells |= other.cells
			case !slices.Contains(others, group):
				others = append(others, group)
			}
		}
		if s.rule.Next(cells) {
			return needy, others
		}
	}
	return 0, nil
}

// joinForced joins each needy group to its only possible partner, as every
// parting must. It reports whether that leaves no group in need.
func (s parting) joinForced(groups pattern.Groups) (done bool) {
	for again := true; again; {
		again, done = false, true
		for i := range s.contacts {
			switch needy, others := s.partners(groups, &s.contacts[i]); {
			case len(others) == 1:
				groups.Join(needy, others[0])
				again = true
			case len(others) > 1:
				done = false
			}
		}
	}
	return done
}

// search returns the first sound parting into two or more groups that keeps
// each given pair apart, or nil.
func (s parting) search(groups pattern.Groups, apart [][2]int32) pattern.Groups {
	done := s.joinForced(groups)
	joined := func(pair [2]int32) bool { return groups.Find(pair[0]) == groups.Find(pair[1]) }
	if groups.Count() == 1 || slices.ContainsFunc(apart, joined) {
		return nil
	}
	if done {
		return groups
	}
	var needy int32
	var others []int32
	for i := 0; len(others) == 0; i++ {
		needy, others = s.partners(groups, &s.contacts[i])
	}
	for _, other := range slices.Backward(others) {
		trial := slices.Clone(groups)
		trial.Join(needy, other)
		if found := s.search(trial, apart); found != nil {
			return found
		}
		apart = append(slices.Clip(apart), [2]int32{needy, other})
	}
	return nil
}
