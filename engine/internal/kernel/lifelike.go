package kernel

import "lifezoo/engine/rule"

// A Life-like kernel adds up all nine cells as 2·pairs + odd, with pairs from
// 0 to 4. For each value of pairs, the next state is
//
//	t0 ^ centre&t1 ^ odd&t2 ^ centre&odd&t3
//
// and the rule is those five sets of four terms.
const terms = 5 * 4

func (w *Work) setTerms(r rule.Rule) {
	var next [2][10]uint64 // by centre and total
	for n := range rule.Neighbourhoods {
		if centre := int(n & rule.Centre / rule.Centre); r.Next(n) {
			next[centre][n.Neighbours()+centre] = ^uint64(0)
		}
	}
	// Neither case can occur. These values make a term zero, and the kernel leaves it out.
	next[1][0], next[0][9] = next[0][0], next[0][8]
	for pairs := range 5 {
		even, odd := 2*pairs, 2*pairs+1
		t0 := next[0][even]
		t1, t2 := t0^next[1][even], t0^next[0][odd]
		for i, term := range []uint64{t0, t1, t2, t0 ^ t1 ^ t2 ^ next[1][odd]} {
			fill(w.terms[(4*pairs+i)*maxLanes:], term)
		}
	}
}
