//go:build unix

package proctest

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
)

// fullPipe returns a pipe that blocks its next writer, as a paused pager does.
func (z zoo) fullPipe() (r, w *os.File, filled int) {
	r, w, err := os.Pipe()
	z.must(err)
	z.Cleanup(func() { r.Close(); w.Close() })
	z.must(w.SetWriteDeadline(time.Now().Add(50 * time.Millisecond)))
	filled, err = w.Write(make([]byte, 1<<22))
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		z.Fatalf("the pipe did not fill: %v", err)
	}
	return r, w, filled
}

func TestTwoSearchesAndReadersShareACatalogue(t *testing.T) {
	t.Parallel()
	const search = "search --seed shared --from 0 --workers 1"
	z := newZoo(t)
	z.run(search + " --soups 100")
	before := z.run("export --format json")

	r, w, filled := z.fullPipe()
	paused := z.command("export --format json")
	paused.Stdout = w
	paused.start()
	w.Close()
	time.Sleep(300 * time.Millisecond) // for it to read the catalogue and block

	searches := []*process{z.command(search + " --forever --format json").start(), z.command(search + " --forever --format json").start()}
	var seen totals
	for commits := 0; commits < 2; time.Sleep(50 * time.Millisecond) {
		z.run("list")
		z.run("show block")
		now := z.totals()
		if now.Soups < seen.Soups {
			t.Fatalf("a reader saw %+v after %+v", now, seen)
		}
		if now.Soups > max(100, seen.Soups) {
			commits++
		}
		seen = now
	}
	recorded := uint64(100)
	for _, p := range searches {
		z.must(p.Process.Signal(syscall.SIGINT))
		recorded += decode[totals](z, p.exits(0)).Soups
	}
	if held := z.totals().Soups; held != recorded {
		t.Errorf("the searches claim %d soups, and the catalogue holds %d", recorded, held)
	}
	z.equalsUndisturbed(search)

	all, err := io.ReadAll(r)
	z.must(err)
	if paused.exits(0); string(all[filled:]) != before {
		t.Error("the paused reader did not print the catalogue as it was when it began")
	}
}

func TestSearchCommitsWhileItsOutputIsBlockedOrClosed(t *testing.T) {
	t.Parallel()
	z := newZoo(t)
	r, w, err := os.Pipe()
	z.must(err)
	r.Close()
	defer w.Close()
	p := z.command("search --soups 500")
	p.Stdout, p.Stderr = w, w
	if p.start().exits(0); z.totals().Soups != 500 {
		t.Errorf("with a closed pipe the catalogue holds %+v", z.totals())
	}

	z = newZoo(t)
	_, w, _ = z.fullPipe()
	p = z.command("search --forever --workers 1")
	p.Stdout, p.Stderr = w, w
	p.start()
	z.awaitCommit()
	z.must(p.Process.Kill())
	p.exits(-1)
}

const failing = "search --seed failing --workers 1"

// mergeRescue merges the haul that a failed search names, and returns how many soups it added.
func (p *process) mergeRescue() uint64 {
	p.Helper()
	m := regexp.MustCompile(`lifezoo (merge \S+\.haul)`).FindStringSubmatch(p.stderr.String())
	if m == nil {
		p.Fatalf("no haul is named in:\n%s", &p.stderr)
	}
	before := p.totals().Soups
	p.run(m[1])
	return p.totals().Soups - before
}

func TestCatalogueRemovedForGood(t *testing.T) {
	t.Parallel()
	z := newZoo(t)
	p := z.command(failing + " --forever").start()
	p.awaitNotice("Searching")
	z.must(os.Rename(z.db, z.db+".away"))
	p.awaitNotice("Cannot commit")
	z.must(p.Process.Signal(syscall.SIGINT))
	p.exits(1)
	z.must(os.Rename(z.db+".away", z.db))
	if p.mergeRescue() == 0 {
		t.Error("the haul added nothing")
	}
	z.equalsUndisturbed(failing)
}

func TestCatalogueRemovedForAWhile(t *testing.T) {
	t.Parallel()
	z := newZoo(t)
	p := z.command(failing + " --forever --format json").start()
	p.awaitNotice("Searching")
	z.must(os.Rename(z.db, z.db+".away"))
	p.awaitNotice("also saved in")
	z.must(os.Rename(z.db+".away", z.db))
	p.awaitNotice("can be written again")
	z.must(p.Process.Signal(syscall.SIGINT))
	if said, held := decode[totals](z, p.exits(0)), z.totals(); said.Soups != held.Soups {
		t.Errorf("the search said %+v, and the catalogue holds %+v", said, held)
	}
	if entries, _ := os.ReadDir(z.dir); len(entries) != 1 {
		t.Errorf("files were left behind: %v", entries)
	}
	z.equalsUndisturbed(failing)
}

func TestLockThatDoesNotCome(t *testing.T) {
	t.Parallel()
	z := newZoo(t)
	p := z.command(failing + " --soups 1G").start()
	p.awaitNotice("Searching")
	db, err := bolt.Open(z.db, 0o600, &bolt.Options{ReadOnly: true})
	z.must(err)
	defer db.Close()
	time.Sleep(300 * time.Millisecond)
	z.must(p.Process.Signal(syscall.SIGTERM))
	p.exits(1)
	z.must(db.Close())
	if p.mergeRescue() == 0 {
		t.Error("the haul added nothing")
	}
	z.equalsUndisturbed(failing)
}

// A limit on the size of files stops the catalogue growing, as a full disk does.
func TestCatalogueThatCannotGrow(t *testing.T) {
	t.Parallel()
	const search = failing + " --symmetry D8_1"
	z := newZoo(t)
	z.run(search + " --soups 1")
	info, err := os.Stat(z.db)
	z.must(err)
	limit := fmt.Sprintf(`ulimit -f %d; exec "$@"`, info.Size()/1024)
	p := z.program("bash", append([]string{"-c", limit, "bash", binary}, strings.Fields(search+" --soups 4000")...)...)
	p.start().exits(1)
	if p.mergeRescue(); z.totals().Soups != 4001 {
		t.Errorf("the catalogue holds %+v", z.totals())
	}
	z.equalsUndisturbed(search)
}
