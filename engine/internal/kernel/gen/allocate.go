package main

import "slices"

// instruction is an operation on registers. One that overwrites an input
// (opSelect, opTernary) has out equal to in[0].
type instruction struct {
	code opcode
	out  int
	in   [3]int
	n    int
	at   address
}

// inMemory stands for the register of an input that is read from instruction.at.
const inMemory = -1

// allocator gives a block's values registers. When none is free it evicts the
// value that is needed last.
type allocator struct {
	machine
	code   []instruction
	holder []value
	uses   map[value][]int   // the operations still to read a value
	copyAt map[value]address // where a value can be loaded from
	slots  []value
	next   int // registers are handed out in turn, which keeps the listing easy to follow
}

// allocate returns b's code.
func allocate(b *block) []instruction {
	a := allocator{machine: b.machine, holder: make([]value, b.registers), uses: map[value][]int{}, copyAt: map[value]address{}}
	ops := b.live()
	for i, o := range ops {
		for _, in := range o.in {
			a.uses[in] = append(a.uses[in], i)
		}
	}
	for _, o := range ops {
		if o.code == opLoad {
			a.copyAt[o] = o.at // loaded when first needed
		} else {
			a.place(o)
		}
	}
	if len(a.slots)*b.lanes > spillWords {
		panic("Work.spills is too small")
	}
	return a.code
}

func (a *allocator) place(o *op) {
	inputs := slices.DeleteFunc(slices.Clone(o.in[:]), func(v value) bool { return v == nil })
	if o.code == opStore {
		// What was loaded from here can no longer be loaded again.
		for v, at := range a.copyAt {
			if at == o.at && len(a.uses[v]) > 0 {
				a.fetch(v, inputs)
				delete(a.copyAt, v)
			}
		}
	}
	next := instruction{code: o.code, n: o.n, at: o.at}
	direct := a.direct(o)
	for i, v := range inputs {
		if i == direct {
			next.in[i], next.at = inMemory, a.copyAt[v]
		} else {
			next.in[i] = a.fetch(v, inputs)
		}
	}
	for _, v := range inputs {
		a.uses[v] = a.uses[v][1:]
	}
	if direct >= 0 {
		// x86 has one place for it: the last for opTernary, and otherwise the first.
		place := 0
		if o.code == opTernary {
			place = 2
		}
		next.swapInputs(direct, place)
		inputs[direct], inputs[place] = inputs[place], inputs[direct]
	}
	dying := slices.IndexFunc(inputs, func(v value) bool { return len(a.uses[v]) == 0 && slices.Contains(a.holder, v) })
	if o.code == opTernary && dying > 0 {
		next.swapInputs(0, dying)
		dying = 0
	}
	switch overwrites := o.code == opSelect || o.code == opTernary; {
	case o.stores():
	case overwrites && dying != 0:
		next.out = a.take(inputs)
		a.code = append(a.code, instruction{code: opMove, out: next.out, in: [3]int{next.in[0]}})
		next.in[0] = next.out
	case dying >= 0:
		next.out = next.in[dying]
	default:
		next.out = a.take(inputs)
	}
	if !o.stores() {
		a.holder[next.out] = o
	}
	a.code = append(a.code, next)
}

// direct returns which input of o to read from memory without a register, or -1.
func (a *allocator) direct(o *op) int {
	free := map[opcode]int{opAnd: 2, opOr: 2, opXor: 2, opSetMask: 2, opTernary: 3, opAndNot: 1, opBlend: 1, opMaskBlend: 1}
	if !a.operands {
		return -1
	}
	return slices.IndexFunc(o.in[:free[o.code]], func(v value) bool {
		// Where registers are scarce, reading a value again is cheaper than holding it.
		return !slices.Contains(a.holder, v) && (len(a.uses[v]) == 1 || a.registers <= 16)
	})
}

// swapInputs exchanges two inputs, without changing what the instruction does.
func (i *instruction) swapInputs(one, other int) {
	i.in[one], i.in[other] = i.in[other], i.in[one]
	if i.code != opTernary {
		return
	}
	inputs := truth
	inputs[one], inputs[other] = inputs[other], inputs[one]
	table := 0
	for row := range 8 {
		old := inputs[0]>>row&1<<2 | inputs[1]>>row&1<<1 | inputs[2]>>row&1
		table |= i.n >> old & 1 << row
	}
	i.n = table
}

// fetch returns the register that holds v, loading it if need be.
func (a *allocator) fetch(v value, keep []value) int {
	r := slices.Index(a.holder, v)
	if r < 0 {
		r = a.take(keep)
		a.holder[r] = v
		a.code = append(a.code, instruction{code: opLoad, out: r, at: a.copyAt[v]})
	}
	return r
}

// take returns a register that may be overwritten.
func (a *allocator) take(keep []value) int {
	victim := -1
	for range a.holder {
		a.next = (a.next + 1) % len(a.holder)
		switch v := a.holder[a.next]; {
		case slices.Contains(keep, v):
		case a.spent(v):
			return a.next
		case victim < 0 || a.wait(v) > a.wait(a.holder[victim]):
			victim = a.next
		}
	}
	v := a.holder[victim]
	if _, saved := a.copyAt[v]; !saved {
		slot := slices.IndexFunc(a.slots, func(old value) bool { return a.spent(old) && !slices.Contains(keep, old) })
		if slot < 0 {
			slot, a.slots = len(a.slots), append(a.slots, nil)
		}
		a.slots[slot], a.copyAt[v] = v, address{spills, slot * a.lanes}
		a.code = append(a.code, instruction{code: opStore, in: [3]int{victim}, at: a.copyAt[v]})
	}
	a.holder[victim] = nil
	return victim
}

// A value that is in memory already needs no store, so it is evicted as if needed this many operations later.
const storeCost = 48

// wait is highest for the value that is best evicted.
func (a *allocator) wait(v value) int {
	if _, saved := a.copyAt[v]; saved {
		return a.uses[v][0] + storeCost
	}
	return a.uses[v][0]
}

func (a *allocator) spent(v value) bool { return v == nil || len(a.uses[v]) == 0 }
