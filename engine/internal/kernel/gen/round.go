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
			old := b.gather()
			all := b.round(f, old)
			changed := b.scatter(otherTiles, all[halo-1], old)
			b.follow(m.roundSchedule(f), b.height())
			if traced {
				b.addTrail(func(j int) value { return b.or(b.or(all[0](j), all[1](j)), b.or(all[2](j), all[3](j))) })
			}
			b.report(changed)
		}
	}
	return []routine{
		whole("Round", windowParams, round(false)),
		whole("TracedRound", windowParams, round(true)),
		whole("Enter", windowParams, func(b *block) {
			cells := b.gather()
			for j := range b.height() {
				b.store(state, j, cells(j))
			}
		}),
		whole("Stay", "v *Window, w *Work", func(b *block) {
			changed := b.keep(b.round(f, b.plane(state))[halo-1], b.plane(state))
			b.follow(m.roundSchedule(f), b.height())
			b.report(changed)
		}),
		whole("Leave", windowParams, func(b *block) {
			last, previous := b.toTiles(givenTiles, b.plane(state)), b.toTiles(otherTiles, b.plane(before))
			for j := range b.height() {
				last(j)
				previous(j)
			}
		}),
	}
}

// round returns the generations of a Round. Each is a stage, and so is what follows them.
func (b *block) round(f family, cells plane) (all [halo]plane) {
	for t := range all {
		b.stage++
		cells = f.next(b, b.windowGeometry(), cells)
		all[t] = cells
	}
	b.stage++
	return all
}

// report sets Window.Changed from the columns that changed in each row of blocks.
func (b *block) report(changed changes) {
	var all [3]value
	for group := range b.height() / blockSide {
		all[group] = changed(group)
	}
	b.emit(op{code: opStoreLiveBytes, in: all, at: address{array: changedBlocks}})
}
