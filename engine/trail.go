package engine

import (
	"slices"

	"lifezoo/engine/internal/kernel"
	"lifezoo/engine/pattern"
)

// Trace runs a multiple of Round generations and records the trail: every
// cell that is alive in any of them.
func (w *World) Trace(generations int) {
	for _, t := range w.tiles {
		t.Tile[trailLayer] = kernel.Square{}
	}
	// After one round, what is not stepped would only repeat its trail.
	w.touchLive()
	w.planTrace()
	w.overLive = append(w.overLive[:0], w.windows...)
	w.TraceOn(generations)
}

// TraceOn goes on with a Trace.
func (w *World) TraceOn(generations int) {
	for range generations / Round {
		w.planTrace()
		w.step(Round, traced)
	}
}

// planTrace lays the windows for the next round, and starts the trail of any new tile.
func (w *World) planTrace() {
	if known := len(w.tiles); w.stale {
		w.plan()
		for _, t := range w.tiles[known:] {
			t.Tile[trailLayer] = kernel.Square{}
		}
	}
}

// Trail returns the cells that Trace saw alive.
func (w *World) Trail() pattern.Pattern { return w.collect(slices.Clone(w.tiles), trailLayer) }
