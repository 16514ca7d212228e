package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"

	"lifezoo/internal/safetext"
)

const (
	redrawEvery = 125 * time.Millisecond
	// In a log the lines start soon, and come ever less often.
	firstLogLine, longestLogGap = 5 * time.Second, 10 * time.Minute
	barWidth                    = 16
)

// progress shows how long work is going: as a bar on a terminal, else as a
// plain line now and then. Only its own goroutine writes, so a stderr that
// blocks never holds up the work.
type progress struct {
	out    *stream
	status func() (share float64, text string)
	lines  chan string
	done   chan struct{}
}

// startProgress calls status from another goroutine until stop. The share runs
// from 0 to 1, and is negative if the work has no end. Until stop, use say in
// place of env.notice.
func (e *env) startProgress(status func() (share float64, text string)) *progress {
	p := &progress{out: e.stderr, status: status, lines: make(chan string, 1024), done: make(chan struct{})}
	if p.out.terminal() {
		go p.draw()
	} else {
		go p.log()
	}
	return p
}

// say prints a line above the bar.
func (p *progress) say(format string, args ...any) {
	p.print(safetext.Lines(fmt.Sprintf(format, args...)))
}

// print is say for a line that is already safe, and may hold colours.
func (p *progress) print(line string) {
	select {
	case p.lines <- line:
	default: // nobody is reading
	}
}

// stop prints what is left to say and removes the bar.
func (p *progress) stop() {
	close(p.lines)
	<-p.done
}

func (p *progress) log() {
	defer close(p.done)
	gap := firstLogLine
	timer := time.NewTimer(gap)
	for {
		select {
		case line, open := <-p.lines:
			if !open {
				return
			}
			fmt.Fprintln(p.out.w, line)
		case <-timer.C:
			share, text := p.status()
			if share >= 0 {
				text = fmt.Sprintf("%d%%, %s", int(100*share), text)
			}
			fmt.Fprintf(p.out.w, "%s  %s\n", time.Now().Format(time.DateTime), text)
			gap = min(2*gap, longestLogGap)
			timer.Reset(gap)
		}
	}
}

func (p *progress) draw() {
	defer close(p.done)
	const eraseLine = "\r\x1b[K"
	ticks := time.Tick(redrawEvery)
	for frame := 0; ; frame++ {
		select {
		case line, open := <-p.lines:
			fmt.Fprint(p.out.w, eraseLine)
			if !open {
				return
			}
			fmt.Fprintln(p.out.w, line)
		case <-ticks:
			share, text := p.status()
			// A line that wrapped could not be drawn over.
			fmt.Fprint(p.out.w, eraseLine+runewidth.Truncate(gauge(share, frame)+" "+text, p.out.width()-1, "…"))
		}
	}
}

// gauge is a bar, or a frame of a spinner for work with no end.
func gauge(share float64, frame int) string {
	if spinner := []rune("⠋⠙⠸⠴⠦⠇"); share < 0 {
		return string(spinner[frame%len(spinner)])
	}
	percent := min(max(0, int(100*share)), 99)
	return fmt.Sprintf("%3d%% |%-*s|", percent, barWidth, strings.Repeat("█", percent*barWidth/100))
}
