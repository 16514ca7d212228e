//go:build unix

package proctest

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

var kills = flag.Int("kills", 20, "how many searches to kill")

// TestKilledAtRandomMoments reruns one command until it is allowed to finish.
// A search of one soup is little but the file's creation and one commit; a long
// one is killed around the commits on its way.
func TestKilledAtRandomMoments(t *testing.T) {
	t.Parallel()
	const search = "search --seed kill --from 0 --workers 1"
	long := max(1, (*kills-16)/4)
	for _, c := range []struct {
		name, length   string
		kills, perFile int
	}{
		{"creation", " --soups 1", *kills / 2, 1},
		{"brief", " --soups 300", *kills - *kills/2 - long, 5},
		{"long", " --for 2200ms", long, 5},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.name == "long" && testing.Short() {
				t.Skip("takes seconds for each kill")
			}
			reference, began := newZoo(t), time.Now()
			reference.run(search + c.length)
			took, want := time.Since(began), reference.census()
			command := fmt.Sprint(search, " --soups ", reference.totals().Soups)

			random := rand.New(rand.NewPCG(uint64(*kills), 1))
			landed := map[string]int{}
			for killed := 0; killed < c.kills; {
				z := newZoo(t)
				for range min(c.perFile, c.kills-killed) {
					if !z.killWithin(command, time.Duration(random.Int64N(int64(took)))) {
						break
					}
					killed++
					landed[z.stateAfterKill()]++
				}
				z.run(command)
				z.equals(want)
			}
			t.Logf("%d kills left: %v", c.kills, landed)
		})
	}
}

// killWithin reports whether the command was still running when it was killed.
func (z zoo) killWithin(command string, delay time.Duration) bool {
	p := z.command(command).start()
	defer time.AfterFunc(delay, func() { _ = p.Process.Kill() }).Stop()
	err := p.Wait()
	if err != nil && p.ProcessState.Exited() {
		z.Fatalf("%v\n%s", err, &p.stderr)
	}
	return err != nil
}

func (z zoo) stateAfterKill() string {
	if _, err := os.Stat(z.db); err != nil {
		return "no file"
	}
	z.run("check")
	if z.totals().Soups == 0 {
		return "an empty catalogue"
	}
	return "some soups"
}

var signals = []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP}

func TestSignalsCommit(t *testing.T) {
	t.Parallel()
	const search = "search --seed signal --workers 1"
	for _, signal := range signals {
		t.Run(signal.String(), func(t *testing.T) {
			z := newZoo(t)
			p := z.command(search + " --forever --format json").start()
			p.awaitNotice("Searching")
			time.Sleep(300 * time.Millisecond)
			z.must(p.Process.Signal(signal))
			_ = p.Process.Signal(signal) // timeout(1) sends two
			said, held := decode[totals](z, p.exits(0)), z.totals()
			if !said.Interrupted || said.Soups != held.Soups || said.Objects != held.Objects {
				t.Fatalf("the search said %+v, and the catalogue holds %+v", said, held)
			}
			z.equalsUndisturbed(search)
		})
	}
}

// The one soup here would run for days.
func TestSignalsEndASlowSoup(t *testing.T) {
	t.Parallel()
	for _, signal := range signals {
		z := newZoo(t)
		p := z.command("search --rule B34/S34 --grid 1024x1024 --max-generations 1e9 --soups 1 --format json").start()
		p.awaitNotice("Searching")
		time.Sleep(100 * time.Millisecond)
		z.must(p.Process.Signal(signal))
		if said := decode[totals](z, p.exits(0)); said.Soups != 0 || z.totals() != (totals{}) {
			t.Errorf("%v: part of a soup was counted: %+v", signal, said)
		}
	}
}

func TestInterruptedHaulIsFinishedByTheSameCommand(t *testing.T) {
	t.Parallel()
	const search = "search --seed task --workers 1"
	z := newZoo(t)
	p := z.command(search + " --forever --haul task.haul --format json").start()
	p.awaitNotice("Searching")
	time.Sleep(300 * time.Millisecond)
	z.must(p.Process.Signal(syscall.SIGTERM))
	first := decode[totals](z, p.exits(0))

	again := decode[totals](z, z.run(fmt.Sprint(search, " --haul task.haul --format json --soups ", first.Soups+100)))
	if again.Soups != 100 || again.Skipped != first.Soups {
		t.Fatalf("after %+v, the second run gave %+v", first, again)
	}
	z.run("merge task.haul")
	z.equalsUndisturbed(search)
}

func TestOnlyItsOwnSearchReplacesAHaul(t *testing.T) {
	t.Parallel()
	const search = "search --soups 100 --haul task.haul --seed "
	z := newZoo(t)
	z.run(search + "mine")
	path := filepath.Join(z.dir, "task.haul")
	read := func() string {
		text, err := os.ReadFile(path)
		z.must(err)
		return string(text)
	}
	whole := read()
	cut := whole[:len(whole)/2]
	for _, refused := range []struct{ haul, seed, cause string }{
		{whole, "other", "holds another search"},
		{strings.Replace(whole, "lifezoo haul 1", "lifezoo haul 2", 1), "mine", "newer lifezoo"},
		{strings.Replace(whole, "object ", "object  ", 1), "other", "edited or damaged"},
		{cut, "other", "cut off"},
	} {
		z.must(os.WriteFile(path, []byte(refused.haul), 0o600))
		p := z.command(search + refused.seed).start()
		if p.exits(1); !strings.Contains(p.stderr.String(), refused.cause) || read() != refused.haul {
			t.Errorf("want %q and the file as it was; got %s", refused.cause, &p.stderr)
		}
	}
	z.run(search + "mine")
	z.run("merge task.haul")
	z.equalsUndisturbed("search --seed mine")
}

func TestInterruptEndsACommandThatIsWaitingForInput(t *testing.T) {
	t.Parallel()
	z := newZoo(t)
	p := z.command("identify -")
	stdin, err := p.StdinPipe()
	z.must(err)
	p.start()
	_, err = stdin.Write([]byte(strings.Repeat("#C more than a pipe holds\n", 10_000)))
	z.must(err) // so it is reading by now
	z.must(p.Process.Signal(syscall.SIGINT))
	p.exits(1)
	p.awaitNotice("interrupted")
}
