package main

// wholeRounds returns the routines that do a Round in one block, for the rules and machines where that stays small.
func (m machine) wholeRounds(f family) []routine {
	whole := func(name, params string, describe func(b *block)) routine {
		return routine{name, f.name + name + m.name, params, []part{m.part(func(b *block) {
			b.wraps = b.ternary
			describe(b)
		})}}
	}
	round := func(traced bool) func(b *block) {
		return func(b *block) {
			b.masksStores = b.ternary
			old := b.remembered(b.gather)
			b.workOut(old, 0)
			all := b.round(f, old)
			cells := all[halo-1]
			if traced {
				b.addTrail(func(j int) value { return b.or(b.or(all[0](j), all[1](j)), b.or(all[2](j), all[3](j))) })
			}
			b.report(func(group int) value { return b.scatter(otherTiles, cells, old, group) })
		}
	}
	return []routine{
		whole("Round", windowParams, round(false)),
		whole("TracedRound", windowParams, round(true)),
		whole("Enter", windowParams, func(b *block) {
			for j := range b.height() {
				b.store(state, j, b.gather(j))
			}
		}),
		whole("Stay", "v *Window, w *Work", func(b *block) {
			cells := b.round(f, b.plane(state))[halo-1]
			b.report(func(group int) value { return b.keep(cells, b.plane(state), group) })
		}),
		whole("Leave", windowParams, func(b *block) {
			for j := range b.height() {
				b.toTiles(givenTiles, b.plane(state), j, b.storeBytes)
				b.toTiles(otherTiles, b.plane(before), j, b.storeBytes)
			}
		}),
	}
}

// round returns the generations of a Round. Their orders are the fastest that were tried.
func (b *block) round(f family, cells plane) (all [halo]plane) {
	for t := range all {
		last := cells
		cells = b.remembered(func(j int) value { return f.next(b, b.windowGeometry(), last, j) })
		switch {
		case !b.ternary:
			b.workOut(cells, 1+4*t) // away from the vectors that have only just been finished
		case t < halo-1: // the last is worked out as it is stored
			b.workOut(cells, 0)
		}
		all[t] = cells
	}
	return all
}

// report sets Window.Changed from the columns that changed in each row of blocks.
func (b *block) report(changed func(group int) value) {
	var all [3]value
	for group := range b.height() / blockSide {
		all[group] = changed(group)
	}
	b.emit(op{code: opStoreLiveBytes, in: all, at: address{array: changedBlocks}})
}

// workOut emits the whole of a plane now, going round from one vector.
func (b *block) workOut(p plane, first int) {
	for j := range b.height() {
		p((first + j) % b.height())
	}
}

// remembered describes each vector of a plane only once, or nested generations would take exponential time.
func (b *block) remembered(p plane) plane {
	all := make([]value, b.height())
	return func(j int) value {
		if all[j] == nil {
			all[j] = p(j)
		}
		return all[j]
	}
}
