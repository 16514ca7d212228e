package atomicfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// holds requires that path has the given contents, and that its folder has so many files.
func holds(t *testing.T, path, want string, files int) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if string(got) != want || len(entries) != files {
		t.Errorf("holds %.20q among %v, want %.20q among %d files", got, entries, want, files)
	}
}

func TestWholeOrNotAtAll(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	must(t, Write(t.Context(), path, text("old")))
	must(t, Check(path))
	holds(t, path, "old", 1)

	much, broken := text(strings.Repeat("x", 1<<20)), errors.New("broken")
	err := Write(t.Context(), path, func(w io.Writer) error { return errors.Join(much(w), broken) })
	if !errors.Is(err, broken) {
		t.Errorf("a failed fill gave %v", err)
	}
	holds(t, path, "old", 1)

	ctx, cancel := context.WithCancel(t.Context())
	err = Write(ctx, path, func(w io.Writer) error { defer cancel(); return much(w) })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupt gave %v", err)
	}
	holds(t, path, "old", 1)

	must(t, WriteUnsynced(t.Context(), path, text("new")))
	holds(t, path, "new", 1)
}

func TestCatalogueIsNeverReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "zoo.rle")
	create := func(io.Writer) error {
		db, err := bolt.Open(path, 0o600, nil)
		must(t, err)
		return db.Close()
	}
	if err := Write(t.Context(), path, create); !errors.Is(err, ErrCatalogue) {
		t.Errorf("one that appeared meanwhile: %v", err)
	}
	damaged, err := os.ReadFile(path)
	must(t, err)
	clear(damaged[:100])
	must(t, os.WriteFile(path, damaged, 0o600))
	for _, err := range []error{Check(path), Write(t.Context(), path, text("x"))} {
		if !errors.Is(err, ErrCatalogue) {
			t.Errorf("a damaged one: %v", err)
		}
	}
	holds(t, path, string(damaged), 1)
}

func TestBadPathsAreNamed(t *testing.T) {
	dir := t.TempDir()
	for path, want := range map[string]string{dir: "it is a folder", filepath.Join(dir, "no", "out"): "there is no folder"} {
		if err := Check(path); err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": "+want) {
			t.Errorf("Check(%s) = %v", path, err)
		}
	}
}

func TestLinksModesAndPipes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs links and /dev/fd")
	}
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	must(t, os.WriteFile(file, nil, 0o600))
	must(t, os.Symlink(file, link))
	must(t, Write(t.Context(), link, text("through")))
	holds(t, file, "through", 2)
	if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("a private file became %v, %v", info, err)
	}

	r, w, err := os.Pipe()
	must(t, err)
	defer r.Close()
	pipe := fmt.Sprint("/dev/fd/", w.Fd())
	if !IsStream(pipe) || IsStream(file) {
		t.Error("IsStream is wrong")
	}
	must(t, Write(t.Context(), pipe, text("piped")))
	must(t, w.Close())
	if got, _ := io.ReadAll(r); string(got) != "piped" {
		t.Errorf("the pipe gave %q", got)
	}
}
