//go:build unix

// Package proctest runs the built program as users do, and kills, signals and
// starves it, to show that no find is lost or counted twice.
package proctest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	_ "lifezoo/internal/cli" // so that a change to the program is a change to these tests
)

// patience is how long anything may take before it counts as a hang.
const patience = time.Minute

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "lifezoo-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "lifezoo")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, "lifezoo").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	m.Run()
}

// zoo is a folder with a catalogue, for programs to run in.
type zoo struct {
	*testing.T
	dir, db string
}

func newZoo(t *testing.T) zoo {
	dir := t.TempDir()
	return zoo{t, dir, filepath.Join(dir, "zoo.db")}
}

func (z zoo) must(err error) {
	z.Helper()
	if err != nil {
		z.Fatal(err)
	}
}

// output can be read while a process writes it.
type output struct {
	mutex sync.Mutex
	text  bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.text.String()
}

type process struct {
	zoo
	*exec.Cmd
	stdout, stderr output
}

// program prepares any program. It is killed when the test ends, or hangs.
func (z zoo) program(name string, args ...string) *process {
	ctx, cancel := context.WithTimeout(z.Context(), patience)
	z.Cleanup(cancel)
	p := &process{zoo: z, Cmd: exec.CommandContext(ctx, name, args...)}
	p.Dir, p.Stdout, p.Stderr = z.dir, &p.stdout, &p.stderr
	p.Env = append(os.Environ(), "LIFEZOO_DB="+z.db, "HOME="+z.dir, "TMPDIR="+z.dir)
	return p
}

func (z zoo) command(line string) *process { return z.program(binary, strings.Fields(line)...) }

func (p *process) start() *process {
	p.Helper()
	p.must(p.Start())
	return p
}

// exits waits for the process, requires its exit code and returns its stdout.
func (p *process) exits(code int) string {
	p.Helper()
	if err := p.Wait(); p.ProcessState.ExitCode() != code {
		p.Fatalf("%v: %v, want exit code %d\n%s", p.Args, err, code, &p.stderr)
	}
	return p.stdout.String()
}

func (p *process) awaitNotice(text string) {
	p.Helper()
	p.await(func() bool { return strings.Contains(p.stderr.String(), text) }, "the notice "+text)
}

func (z zoo) await(done func() bool, what string) {
	z.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			z.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (z zoo) run(line string) string {
	z.Helper()
	return z.command(line).start().exits(0)
}

func decode[T any](z zoo, document string) (value T) {
	z.Helper()
	if err := json.Unmarshal([]byte(document), &value); err != nil {
		z.Fatalf("%v in %q", err, document)
	}
	return value
}

// totals are fields of both search's and stats's JSON.
type totals struct {
	Soups, Skipped, Objects uint64
	Interrupted             bool
}

func (z zoo) totals() totals { return decode[totals](z, z.run("stats --format json")) }

func (z zoo) awaitCommit() {
	z.await(func() bool { return z.totals().Soups > 0 }, "a commit")
}

// census is all that a catalogue knows, apart from times.
type census struct {
	Stats   any
	Objects []struct {
		Code      string
		Count     uint64
		FirstSoup string `json:"first_soup"`
		Samples   []string
	}
}

func (z zoo) census() (c census) {
	z.Helper()
	z.run("check")
	c.Stats = decode[any](z, z.run("stats --format json"))
	z.must(json.Unmarshal([]byte(z.run("export --format json")), &c.Objects))
	if len(c.Objects) == 0 {
		z.Fatal("the catalogue is empty")
	}
	return c
}

func (z zoo) equals(want census) {
	z.Helper()
	if got := z.census(); !reflect.DeepEqual(got, want) {
		z.Fatalf("the catalogue differs from an undisturbed one:\n%v\nwant\n%v", got, want)
	}
}

// equalsUndisturbed requires the catalogue to hold just what one search of as many soups gives.
func (z zoo) equalsUndisturbed(search string) {
	z.Helper()
	reference := newZoo(z.T)
	reference.run(fmt.Sprint(search, " --soups ", z.totals().Soups))
	z.equals(reference.census())
}
