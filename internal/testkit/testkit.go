// Package testkit finds what tests need from outside the module.
package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Root returns the folder that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("the test is not running inside the module")
	return ""
}

// Reference returns the path of a file of right answers in ../shared/reference,
// and skips the test if that folder is absent.
func Reference(t testing.TB, name string) string {
	t.Helper()
	dir := filepath.Join(Root(t), "..", "shared", "reference")
	if _, err := os.Stat(dir); err != nil {
		t.Skip("../shared/reference is absent")
	}
	return filepath.Join(dir, filepath.FromSlash(name))
}

// Tool returns the path of a program. If it is not installed the test is
// skipped, except in CI, which must install it.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal(err)
		}
		t.Skipf("%s is not installed", name)
	}
	return path
}
