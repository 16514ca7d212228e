package kernel

import (
	"math"
	"math/bits"
	"sync"

	"lifezoo/engine/rule"
)

// An isotropic kernel fills the first planes of Work.planes, runs Work.gates
// in order, and reads the next generation from planeNext.
const (
	planeTotal = 9 // planes 0 to 8 are the nine cells; then three bits of their sum
	planeDead  = planeTotal + 3
	planeAlive = planeDead + 1
	planeNext  = planeAlive + 1
	// maxPlanes has room for any rule: a decision tree over 512 cases has fewer forks.
	maxPlanes = planeNext + int(rule.Neighbourhoods)
)

// gate sets a plane to Then where If is set, and to Else elsewhere. Planes
// are given by their offset in Work.planes, in words.
type gate struct{ If, Then, Else, Out uint32 }

// cases is a set of neighbourhoods.
type cases [rule.Neighbourhoods / 64]uint64

func casesWhere(f func(rule.Neighbourhood) bool) (c cases) {
	for n := range rule.Neighbourhoods {
		if f(n) {
			c[n/64] |= 1 << (n % 64)
		}
	}
	return c
}

// split returns the cases in which a plane is set, and the rest.
func (c cases) split(plane cases) (set, unset cases) {
	for i := range c {
		set[i], unset[i] = c[i]&plane[i], c[i]&^plane[i]
	}
	return set, unset
}

func (c cases) count() (n int) {
	for _, word := range c {
		n += bits.OnesCount64(word)
	}
	return n
}

// circuit grows a decision tree for a rule, sharing any plane that already
// gives the right answers in the cases that reach a branch.
type circuit struct {
	planes []cases // for each plane, the cases in which it is set
	gates  []gate
}

func (w *Work) setGates(r rule.Rule) {
	w.gates = gatesFor(r)
	for i := range Span {
		w.planes[planeAlive*Span+i] = ^uint64(0)
	}
}

var compiled sync.Map // rule.Rule to []gate

func gatesFor(r rule.Rule) []gate {
	if gates, ok := compiled.Load(r); ok {
		return gates.([]gate)
	}
	var c circuit
	for plane := range planeNext + 1 {
		c.planes = append(c.planes, casesWhere(func(n rule.Neighbourhood) bool {
			inputs := int(n) | bits.OnesCount16(uint16(n))&7<<planeTotal | 1<<planeAlive
			return inputs>>plane&1 != 0
		}))
	}
	result := c.decide(c.planes[planeAlive].split(casesWhere(r.Next)))
	if len(c.gates) == 0 {
		c.gates = []gate{{If: result, Then: result, Else: result}}
	}
	c.gates[len(c.gates)-1].Out = planeNext * Span
	compiled.Store(r, c.gates)
	return c.gates
}

// decide returns the offset of a plane that is set in the live cases and not in the dead.
func (c *circuit) decide(live, dead cases) uint32 {
	best, least := 0, math.Inf(1)
	for i, plane := range c.planes {
		liveSet, liveUnset := live.split(plane)
		deadSet, deadUnset := dead.split(plane)
		a, b, x, y := liveSet.count(), deadSet.count(), liveUnset.count(), deadUnset.count()
		if b == 0 && x == 0 {
			return uint32(i * Span)
		}
		if doubt := entropy(a, b) + entropy(x, y); a+b > 0 && x+y > 0 && doubt < least {
			best, least = i, doubt
		}
	}
	test := c.planes[best]
	liveSet, liveUnset := live.split(test)
	deadSet, deadUnset := dead.split(test)
	g := gate{If: uint32(best * Span), Then: c.decide(liveSet, deadSet), Else: c.decide(liveUnset, deadUnset)}
	g.Out = uint32(len(c.planes) * Span)
	var out cases
	for i := range out {
		out[i] = test[i]&c.planes[g.Then/Span][i] | ^test[i]&c.planes[g.Else/Span][i]
	}
	c.planes, c.gates = append(c.planes, out), append(c.gates, g)
	return g.Out
}

// entropy is the number of bits needed to tell a live cases from b dead ones.
func entropy(a, b int) float64 {
	weight := func(n int) float64 { return float64(n) * math.Log2(float64(max(n, 1))) }
	return weight(a+b) - weight(a) - weight(b)
}
