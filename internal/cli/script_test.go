package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/mattn/go-runewidth"
	"github.com/rogpeppe/go-internal/testscript"

	"lifezoo/internal/testkit"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"lifezoo": func() { os.Exit(Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

// TestScripts runs testdata/script. A script's catalogue is $WORK/zoo.db, and
// $ROOT is the module's folder. Besides testscript's own commands there are:
//
//	exits CODE PROGRAM ARGS...  run it and require that exit code
//	json FILE PATH VALUE        require a value, as compact JSON, at a path such as
//	                            objects.0.code; '#' (quoted) is an array's length, . the whole
//	fits FILE WIDTH             require that no line is wider
//
// FILE may be stdout or stderr.
func TestScripts(t *testing.T) {
	root := testkit.Root(t)
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("LIFEZOO_DB", filepath.Join(env.WorkDir, "zoo.db"))
			env.Setenv("ROOT", root)
			env.Setenv("TZ", "UTC")
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": scriptExits, "json": scriptJSON, "fits": scriptFits,
		},
	})
}

func scriptExits(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARGS...")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func scriptJSON(ts *testscript.TestScript, neg bool, args []string) {
	if len(args) != 3 {
		ts.Fatalf("usage: json FILE PATH VALUE")
	}
	var value any
	decoder := json.NewDecoder(strings.NewReader(ts.ReadFile(args[0])))
	decoder.UseNumber()
	ts.Check(decoder.Decode(&value))
	if decoder.More() {
		ts.Fatalf("text follows the JSON")
	}
	for key := range strings.FieldsFuncSeq(args[1], func(r rune) bool { return r == '.' }) {
		var err error
		value, err = jsonStep(value, key)
		ts.Check(err)
	}
	got, err := marshal(value, "")
	ts.Check(err)
	if got = bytes.TrimSpace(got); (string(got) == args[2]) == neg {
		ts.Fatalf("%s is %s", args[1], got)
	}
}

func jsonStep(value any, key string) (any, error) {
	switch v := value.(type) {
	case map[string]any:
		if field, ok := v[key]; ok {
			return field, nil
		}
	case []any:
		if key == "#" {
			return len(v), nil
		}
		if i, err := strconv.Atoi(key); err == nil && i < len(v) {
			return v[i], nil
		}
	}
	return nil, fmt.Errorf("the JSON has no %q", key)
}

func scriptFits(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 2 {
		ts.Fatalf("usage: fits FILE WIDTH")
	}
	width, err := strconv.Atoi(args[1])
	ts.Check(err)
	for line := range strings.SplitSeq(ts.ReadFile(args[0]), "\n") {
		if runewidth.StringWidth(line) > width {
			ts.Fatalf("wider than %d: %s", width, line)
		}
	}
}
