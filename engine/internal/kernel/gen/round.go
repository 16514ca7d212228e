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
			old := b.evaluated(b.gather)
			cells, trail := b.round(f, old)
			if traced {
				b.addTrail(trail)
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
			cells, _ := b.round(f, b.plane(state))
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

// round returns cells halo generations on, and all that were alive on the way.
func (b *block) round(f family, cells plane) (_, trail plane) {
	for range halo {
		last := cells
		cells = b.evaluated(func(j int) value { return f.next(b, b.windowGeometry(), last, j) })
		if trail == nil {
			trail = cells
		} else {
			trail = b.evaluated(func(j int) value { return b.or(trail(j), cells(j)) })
		}
	}
	return cells, trail
}

// report sets Window.Changed from the columns that changed in each row of blocks.
func (b *block) report(changed func(group int) value) {
	var all [3]value
	for group := range b.height() / blockSide {
		all[group] = changed(group)
	}
	b.emit(op{code: opStoreLiveBytes, in: all, at: address{array: changedBlocks}})
}

// evaluated works out the whole of a plane now.
func (b *block) evaluated(p plane) plane {
	all := make([]value, b.height())
	for j := range all {
		all[j] = p(j)
	}
	return func(j int) value { return all[j] }
}
