package pattern

// Groups sorts the cells of a pattern, by index, into disjoint sets.
type Groups []int32

// NewGroups returns n cells, each in a group of its own.
func NewGroups(n int) Groups {
	g := make(Groups, n)
	for i := range g {
		g[i] = int32(i)
	}
	return g
}

// Find returns the first cell of i's group.
func (g Groups) Find(i int32) int32 {
	for g[i] != i {
		g[i] = g[g[i]]
		i = g[i]
	}
	return i
}

// Join merges the groups of i and j.
func (g Groups) Join(i, j int32) {
	i, j = g.Find(i), g.Find(j)
	g[max(i, j)] = min(i, j)
}

// Count is the number of groups.
func (g Groups) Count() (n int) {
	for i, parent := range g {
		if parent == int32(i) {
			n++
		}
	}
	return n
}

// Split returns p's cells group by group, in the order of their first cells.
func (g Groups) Split(p Pattern) []Pattern {
	var pieces []Pattern
	piece := make([]int32, len(p))
	for i, c := range p {
		first := g.Find(int32(i))
		if first == int32(i) {
			piece[i], pieces = int32(len(pieces)), append(pieces, nil)
		}
		pieces[piece[first]] = append(pieces[piece[first]], c)
	}
	return pieces
}

// Near groups the cells of p that are linked by steps of at most reach cells,
// across or down or both.
func (p Pattern) Near(reach int) Groups {
	g := NewGroups(len(p))
	for up := range reach + 1 {
		from := 0
		for i, c := range p {
			for Compare(p[from], Cell{c.X - reach, c.Y - up}) < 0 {
				from++
			}
			for j := from; j < i && p[j].Y == c.Y-up && p[j].X <= c.X+reach; j++ {
				g.Join(int32(i), int32(j))
			}
		}
	}
	return g
}
