package main

import (
	"cmp"
	"slices"
)

// schedule is the order of a Round's operations. Every order gives the same
// cells, but a processor looks only so far ahead for something that it can
// start, and a value that is made too soon must be spilled.
//
// A Round has six stages: gathering, four generations and storing. Each goes
// round the window's vectors, taking ten ticks for one.
type schedule struct {
	start  [halo + 2]int  // the tick at which each stage starts
	first  [halo + 2]int  // and the vector with which it does
	delays map[string]int // the ticks by which a named plane lags its stage
}

const ticks = 10

// Life's schedules come from timing random changes on Zen 5, with a price on each instruction.
var (
	ternarySchedule = schedule{
		start:  [...]int{0, 118, 222, 332, 452, 482},
		first:  [...]int{7, 0, 0, 0, 0, 0},
		delays: map[string]int{"east": 10, "west": 15, "ones": 30, "north": 49, "south": 95, "q": 54, "t": 76, "r": 83, "next": 89, "store": 32, "compare": 71},
	}
	binarySchedule = schedule{
		start:  [...]int{0, 116, 268, 426, 580, 738},
		first:  [...]int{1, 2, 4, 7, 8, 0},
		delays: map[string]int{"gather": 62, "ones": 3, "mixed": 2, "next": 47, "store": 31, "keep": 64, "compare": 36},
	}
	plainSchedule = schedule{
		start:  [...]int{0, 80, 160, 240, 320, 320},
		delays: map[string]int{"gather": 0, "next": 0, "store": 0, "keep": 0, "compare": 0},
	}
)

func (m machine) roundSchedule(f family) schedule {
	switch {
	case f.name != "life":
		return plainSchedule
	case m.ternary:
		return ternarySchedule
	}
	return binarySchedule
}

// generationSchedule is for one generation by itself. On x86 it starts Life's sums two vectors early.
func (m machine) generationSchedule() schedule {
	if m.operands {
		return schedule{delays: map[string]int{"ones": 0, "twos": 0, "mixed": 0, "store": 2 * ticks}}
	}
	return schedule{delays: map[string]int{"store": 0}}
}

type namedPlane struct {
	plane
	name  string
	stage int
}

// named lets a schedule place a plane. It also has each vector described only
// once, or nested generations would take exponential time.
func (b *block) named(name string, p plane) plane {
	all := make([]value, b.height())
	once := func(j int) value {
		if all[j] == nil {
			all[j] = p(j)
		}
		return all[j]
	}
	b.planes = append(b.planes, namedPlane{once, name, b.stage})
	return once
}

// follow emits the planes that a schedule lists. What a vector needs and is not yet there comes just before it.
func (b *block) follow(s schedule, vectors int) {
	type job struct {
		plane
		vector, tick int
	}
	var jobs []job
	for _, p := range b.planes {
		delay, listed := s.delays[p.name]
		for i := 0; listed && i < vectors; i++ {
			j := (s.first[p.stage] + i) % vectors
			jobs = append(jobs, job{p.plane, j, s.start[p.stage] + i*ticks + delay})
		}
	}
	slices.SortStableFunc(jobs, func(x, y job) int { return cmp.Compare(x.tick, y.tick) })
	for _, next := range jobs {
		next.plane(next.vector)
	}
}
