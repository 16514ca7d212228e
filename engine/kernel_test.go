package engine_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"

	"lifezoo/engine"
)

// The other tests run whatever Kernels lists, so this one shows that nothing is missing from it.
func TestEveryKernelOfThisProcessorIsOffered(t *testing.T) {
	want := "go"
	switch {
	case purego:
	case runtime.GOARCH == "arm64":
		want = "neon go"
	case cpu.X86.HasAVX512BW:
		want = "avx512 avx2 go"
	case cpu.X86.HasAVX2 && runtime.GOARCH == "amd64":
		want = "avx2 go"
	}
	if got := fmt.Sprint(engine.Kernels()); got != "["+want+"]" || !strings.HasPrefix(want, engine.Kernel{}.String()) {
		t.Errorf("kernels %s with default %v, want %s", got, engine.Kernel{}, want)
	}
	if k, err := engine.Choose("GO"); err != nil || k.String() != "go" {
		t.Error(k, err)
	}
	if _, err := engine.Choose("sse"); err == nil {
		t.Error("an unknown kernel was accepted")
	}
}
