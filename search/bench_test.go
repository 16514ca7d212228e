package search_test

import (
	"testing"

	"lifezoo/engine"
	"lifezoo/engine/census"
	"lifezoo/search"
)

// BenchmarkSoups times one worker: an operation is a soup.
func BenchmarkSoups(b *testing.B) {
	for _, name := range []string{
		"B3/S23 C1", "B3/S23 D2_+1", "B3/S23 C2_4", "B3/S23 D8_1", "B3678/S34678 C1", "B36/S23 C1",
		"B3/S2-i34q C1", "B2-a/S12 C1", "B3/S23:P8,8 C1", "B3/S23:T32,32 C1", "B3/S23:P1024,1024 C1", "B3/S23:T1024,1024 C1",
	} {
		for _, k := range engine.Kernels() {
			b.Run(k.String()+" "+parse(b, name).Rule.Slug()+name[len(parse(b, name).Rule.String()):], func(b *testing.B) {
				run(b, search.Job{Census: parse(b, name), Seed: "bench", Spans: census.Range(0, uint64(b.N)), Workers: 1, Kernel: k})
			})
		}
	}
}
