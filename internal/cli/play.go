package cli

import (
	"io"
	"os"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"

	"lifezoo/internal/picture"
)

const (
	// The terminal's spare screen, with no cursor and no wrapping of long lines.
	enterStage = "\x1b[?1049h\x1b[?25l\x1b[?7l"
	leaveStage = "\x1b[?7h\x1b[?25h\x1b[?1049l"

	ctrlC, ctrlD = 3, 4
)

// play animates x in the terminal until it is told to stop.
func (e *env) play(x exhibit) error {
	f, err := e.animation(x)
	switch f = f.Flying(); {
	case err != nil:
		return err
	case !e.stdout.terminal():
		e.notice("--play needs a terminal, so the phases are drawn side by side.")
		return nil
	case len(f.Phases) < 2:
		e.notice("There is nothing to play: it is a %s.", x.what())
		return nil
	}
	keys, restore := e.keys()
	defer restore()
	e.printf(enterStage)
	defer e.printf(leaveStage)

	// Slow enough to follow a blinker, and quick enough to finish a long cycle.
	clock := time.NewTicker(max(50*time.Millisecond, min(400*time.Millisecond, 4*time.Second/time.Duration(len(f.Phases)))))
	defer clock.Stop()
	for t, paused := 0, false; e.stdout.err == nil; t %= len(f.Phases) {
		e.drawFrame(x, f, t)
		select {
		case <-e.ctx.Done():
			return nil
		case <-clock.C:
			if !paused {
				t++
			}
		case key := <-keys:
			switch key {
			case 'q', 'Q', ctrlC, ctrlD:
				return nil
			case ' ':
				paused = !paused
			case 'n':
				t, paused = t+1, true
			}
		}
	}
	return nil
}

// drawFrame measures the terminal each time, so that resizing it works.
func (e *env) drawFrame(x exhibit, f picture.Figure, t int) {
	screen := e.screen(e.stdout.width(), 24)
	if file, ok := e.stdout.w.(*os.File); ok {
		if _, height, err := term.GetSize(int(file.Fd())); err == nil && height > 0 {
			screen.Height = height
		}
	}
	screen.Height -= 3
	lines := []string{e.stdout.styled(bold, runewidth.Truncate(x.headline(), screen.Width, "…")), ""}
	lines = append(append(lines, picture.Frame(f, t, screen)...), "space pauses, n steps, q quits")
	e.printf("\x1b[H%s\x1b[J", strings.Join(lines, "\x1b[K\r\n"))
}

// keys delivers key presses as they happen, if stdin is a terminal, until restore is called.
func (e *env) keys() (keys <-chan byte, restore func()) {
	file, ok := e.stdin.(*os.File)
	if !ok {
		return nil, func() {}
	}
	before, err := term.MakeRaw(int(file.Fd()))
	if err != nil {
		return nil, func() {}
	}
	pressed := make(chan byte)
	go func() {
		for key := make([]byte, 1); ; pressed <- key[0] {
			if _, err := io.ReadFull(file, key); err != nil {
				key[0] = ctrlD
			}
		}
	}()
	return pressed, func() { _ = term.Restore(int(file.Fd()), before) }
}
