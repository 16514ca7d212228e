package engine

import "math/bits"

// Population is the number of live cells. After the first call it counts only
// the tiles that may have changed.
func (w *World) Population() int {
	if !w.counting {
		w.counting, w.uncounted = true, append(w.uncounted, w.tiles...)
	}
	for _, t := range w.uncounted {
		n := w.count(t, w.current)
		w.population += n - int(t.population)
		t.population, t.uncounted = int32(n), false
	}
	w.uncounted = w.uncounted[:0]
	w.recountWindows() // they may be stepped again without being laid again
	return w.population
}

// recount notes that a tile's population may change.
func (w *World) recount(t *tile) {
	if w.counting && !t.uncounted {
		t.uncounted, w.uncounted = true, append(w.uncounted, t)
	}
}

func (w *World) recountWindows() {
	for i := range w.windows {
		nw, ne, sw, se := w.windows[i].tiles()
		for _, t := range [...]*tile{nw, ne, sw, se} {
			w.recount(t)
		}
	}
}

func (w *World) count(t *tile, layer int) (n int) {
	cells, mask := &t.Tile[layer], columns(t.own)
	if t.own == wholeTile {
		for i := 0; i < len(cells); i += 4 {
			n += bits.OnesCount64(cells[i]) + bits.OnesCount64(cells[i+1]) + bits.OnesCount64(cells[i+2]) + bits.OnesCount64(cells[i+3])
		}
		return n
	}
	for y := t.own.Min.Y; y < t.own.Max.Y && mask != 0; y++ {
		n += bits.OnesCount64(*w.row(cells, y) & mask)
	}
	return n
}
