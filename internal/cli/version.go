package cli

import (
	"runtime"
	"runtime/debug"
)

// version is set by a release build: -ldflags "-X lifezoo/internal/cli.version=1.0.0".
var version string

func programVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func (e *env) printVersion() {
	e.printf("lifezoo %s, %s/%s, kernel %s\n", programVersion(), runtime.GOOS, runtime.GOARCH, e.kernel)
}
