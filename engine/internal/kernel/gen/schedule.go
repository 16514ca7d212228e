package main

import "slices"

// scheduled returns the live operations in the order to run them. Each place
// goes to the first of the next few operations that waits least for its inputs.
func (b *block) scheduled() (order []*op) {
	if b.lookahead == 0 {
		return b.live()
	}
	const latency = 6 // in operations started meanwhile
	ready := map[value]int{nil: 0}
	left := slices.DeleteFunc(b.live(), func(o *op) bool {
		if o.code == opLoad { // the allocator places these
			order, ready[o] = append(order, o), 0
		}
		return o.code == opLoad
	})
	for len(left) > 0 {
		best, least := 0, never
		for i, o := range left[:min(len(left), b.lookahead)] {
			at := len(order)
			for _, in := range o.in {
				when, placed := ready[in]
				if !placed {
					when = never
				}
				at = max(at, when)
			}
			if at < least && (i == 0 || o.code != opStoreLiveBytes) { // that one must stay last
				best, least = i, at
			}
		}
		o := left[best]
		if ready[o] = len(order) + latency; o.code == opRotate {
			ready[o] += latency
		}
		order, left = append(order, o), slices.Delete(left, best, best+1)
	}
	return order
}

const never = 1 << 30
