package cli

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"lifezoo/engine/census"
	"lifezoo/internal/testkit"
)

func printed(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if code := Run(t.Context(), args, nil, &stdout, &stderr); code != exitSuccess {
		t.Fatalf("%v: exit code %d: %s", args, code, &stderr)
	}
	return stdout.String()
}

func TestFlagsGoAnywhere(t *testing.T) {
	app := newApp(newEnv(t.Context(), nil, nil, nil))
	for line, want := range map[string]string{
		"--db z show block --format json": "show --db=z --format=json -- block",
		"show --play block --db=z":        "show --play --db=z -- block",
		"--format json show list":         "show --format=json -- list",
		"identify - --rule b36s23":        "identify --rule=b36s23 -- -",
		"soup --wrap -- -x0 --grid":       "soup --wrap -- -x0 --grid",
		"label block --note -1 --tag --":  "label --note=-1 --tag=-- -- block",
		"--db z man":                      "man --",
	} {
		parsed, err := parseLine(app, strings.Fields(line))
		if err != nil {
			t.Errorf("%s: %v", line, err)
		} else if got := strings.Join(parsed.ordered(app)[1:], " "); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestCensusArgsNameTheirCensus(t *testing.T) {
	for _, name := range []string{
		"B3/S23 C1", "B2-a/S12 D2_+1 size=9x7 density=0.0375", "B3/S23 8x32 max-generations=99 max-population=77",
		"B36/S23:T8,9 C1 size=3x3 density=0", "B3/S23:P8,8 C1 splits=80",
	} {
		want, err := census.Parse(name)
		if err != nil {
			t.Fatal(err)
		}
		db := filepath.Join(t.TempDir(), "zoo.db")
		args := append(censusArgs(want), "--db", db, "--format", "json")
		for _, command := range [][]string{{"search", "--soups", "1"}, {"stats"}} {
			if out := printed(t, slices.Concat(command, args)...); !strings.Contains(out, `"census": "`+name+`"`) {
				t.Errorf("%v %v gives %s", command, args, out)
			}
		}
	}
}

func TestShortenedCodeFindsItsObject(t *testing.T) {
	t.Setenv("LIFEZOO_DB", filepath.Join(t.TempDir(), "zoo.db"))
	printed(t, "search", "--seed", "long", "--soups", "1", "--rule", "B3/S012345678", "--grid", "64x64")
	short := regexp.MustCompile(`\w+…`).FindString(printed(t, "list"))
	whole := regexp.MustCompile(`\w{401,}`).FindString(printed(t, "list", "--format", "json"))
	if short == "" || whole == "" || !strings.Contains(printed(t, "show", short, "--format", "json"), whole) {
		t.Errorf("%q does not lead to %.80q", short, whole)
	}
}

func TestFailedOutput(t *testing.T) {
	for cause, want := range map[error]int{syscall.EPIPE: exitSuccess, syscall.ENOSPC: exitFailure} {
		var stderr strings.Builder
		code := Run(t.Context(), []string{"man"}, nil, failingWriter{cause}, &stderr)
		if code != want || strings.Contains(stderr.String(), "cannot write") != (want == exitFailure) {
			t.Errorf("%v: exit code %d, %q", cause, code, &stderr)
		}
	}
}

func TestEveryCommandAndFlagIsDocumented(t *testing.T) {
	reference, err := os.ReadFile(filepath.Join(testkit.Root(t), "docs", "commands.md"))
	if err != nil {
		t.Fatal(err)
	}
	page := printed(t, "man")
	for _, c := range newApp(newEnv(t.Context(), nil, nil, nil)).Commands {
		help := printed(t, c.Name, "--help")
		for line := range strings.SplitSeq(help, "\n") {
			if len([]rune(line)) > helpWidth {
				t.Errorf("%s --help has a long line: %s", c.Name, line)
			}
		}
		words := []string{c.Name}
		for _, f := range c.VisibleFlags() {
			words = append(words, spellings(f)[0])
		}
		for where, text := range map[string]string{"--help": help, "the man page": page, "docs/commands.md": string(reference)} {
			for _, word := range words {
				if !strings.Contains(text, word) {
					t.Errorf("%s: %s lacks %s", c.Name, where, word)
				}
			}
		}
	}
}

// completes feeds a shell its completion script and a command that uses it.
func completes(t *testing.T, shell, command string, want ...string) {
	t.Helper()
	run := exec.Command(shell)
	run.Stdin = strings.NewReader(printed(t, "completion", filepath.Base(shell)) + "\n" + command + "\n")
	out, err := run.CombinedOutput()
	if got := strings.Fields(string(out)); err != nil || !slices.Equal(got, want) {
		t.Errorf("%s: got %v, %v; want %v", command, got, err, want)
	}
}

func TestBashCompletion(t *testing.T) {
	bash := testkit.Tool(t, "bash")
	for line, want := range map[string]string{
		"se": "search", "--db x li": "list", "list --so": "--sort", "list --sort = r": "rarity",
		"show blinke": "blinker", "search --haul spool.": "spool.go", "search --soups 1": "",
	} {
		completes(t, bash, "COMP_WORDS=(lifezoo "+line+`); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _lifezoo; echo "${COMPREPLY[@]}"`, strings.Fields(want)...)
	}
}

func optionalShell(t *testing.T, name string) string {
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skipf("%s is not installed", name)
	}
	return path
}

func TestZshAndFishCompletion(t *testing.T) {
	t.Run("zsh", func(t *testing.T) {
		check := exec.Command(optionalShell(t, "zsh"), "-n")
		check.Stdin = strings.NewReader(printed(t, "completion", "zsh"))
		if out, err := check.CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, out)
		}
	})
	t.Run("fish", func(t *testing.T) {
		completes(t, optionalShell(t, "fish"), "complete -C 'lifezoo list --sort ra' | cut -f1", "rarity")
	})
}

func TestSpoolReturnsEveryLineInFlatMemory(t *testing.T) {
	var s spool
	defer s.close()
	var want strings.Builder
	for i := range 2500 {
		line := grouped(i) + strings.Repeat("x", 1000)
		s.add(line)
		want.WriteString(line + "\n")
	}
	if got, err := io.ReadAll(s.reader()); err != nil || string(got) != want.String() || s.recent.Len() > spoolMemory {
		t.Errorf("%d bytes of %d came back, %d from memory: %v", len(got), want.Len(), s.recent.Len(), err)
	}
}
