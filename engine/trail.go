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
	w.TraceOn(generations)
}

// TraceOn goes on with a Trace.
func (w *World) TraceOn(generations int) {
	for range generations / Round {
		if known := len(w.tiles); w.stale {
			w.plan()
			for _, t := range w.tiles[known:] {
				t.Tile[trailLayer] = kernel.Square{}
			}
		}
		w.step(Round, traced)
	}
}

// Trail returns the cells that Trace saw alive.
func (w *World) Trail() pattern.Pattern { return w.collect(slices.Clone(w.tiles), trailLayer) }
