//go:build unix

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"syscall"
	"time"

	"lifezoo/engine/census"
)

// search is lifezoo with one worker, unless flags say otherwise, writing a new catalogue.
func search(soups int, kernel string, flags ...string) side {
	return func(dir string) (result, error) {
		args := []string{"search", "--db", filepath.Join(dir, "zoo.db"), "--soups", fmt.Sprint(soups), "--workers", "1"}
		cmd := exec.Command(*lifezoo, append(args, flags...)...)
		cmd.Env = append(os.Environ(), "LIFEZOO_KERNEL="+kernel)
		got, _, err := timed(cmd, soups)
		return got, err
	}
}

// peerCommand searches one haul. Without "-t 1 -v 0" apgluxe would upload it, and fetch others to verify.
func peerCommand(binary, dir string, soups int) *exec.Cmd {
	cmd := exec.Command(binary, "-t", "1", "-v", "0", "-i", "1", "-n", fmt.Sprint(soups), "-s", census.FreshSeed())
	cmd.Dir = dir
	return cmd
}

func peerSearch(binary string, soups int) side {
	return func(dir string) (result, error) {
		got, _, err := timed(peerCommand(binary, dir, soups), soups)
		return got, err
	}
}

var peerCensus = regexp.MustCompile(`b[^\s/]*s[^\s/]*/[\w+]+`)

// findPeers asks each apgluxe at a path which census it was compiled for.
func findPeers(path string) (map[string]string, error) {
	peers := map[string]string{}
	if path == "" {
		return peers, nil
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	binaries, _ := filepath.Glob(filepath.Join(path, "apgluxe*")) // none unless it is a folder
	if binaries == nil {
		binaries = []string{path}
	}
	for _, binary := range binaries {
		_, output, err := timed(peerCommand(binary, os.TempDir(), 1), 1)
		if err != nil {
			return nil, err
		}
		peers[string(peerCensus.Find(output))] = binary
	}
	delete(peers, "")
	if len(peers) == 0 {
		return nil, fmt.Errorf("%s does not name its census as apgluxe does", path)
	}
	return peers, nil
}

func timed(cmd *exec.Cmd, soups int) (result, []byte, error) {
	start := time.Now()
	output, err := cmd.CombinedOutput()
	if err != nil {
		return result{}, nil, fmt.Errorf("%s: %w: %s", cmd.Path, err, output)
	}
	peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return result{float64(soups) / time.Since(start).Seconds(), int(peak / 1e6)}, output, nil
}

// plainLoop steps one 64-bit board at a time, and finds only its period.
func plainLoop(soups int) side {
	return func(string) (result, error) {
		random := rand.NewPCG(rand.Uint64(), 0)
		start, oscillating := time.Now(), 0
		for range soups {
			if periodOf(random.Uint64()) > 1 {
				oscillating++
			}
		}
		if share := float64(oscillating) / float64(soups); share < 0.09 || share > 0.10 {
			return result{}, errors.New("the plain loop is not playing Life")
		}
		return result{perSecond: float64(soups) / time.Since(start).Seconds()}, nil
	}
}

// periodOf is Brent's cycle finder, which also stops at once on a still life.
func periodOf(board uint64) int {
	for patience := 2; ; patience *= 2 {
		held := board
		for period := 1; period <= patience; period++ {
			west, east := board<<1&0xfefefefefefefefe, board>>1&0x7f7f7f7f7f7f7f7f
			one, two := west^east, west&east
			ones, twos := one^board, two|one&board
			odd, carry := ones<<8^ones>>8^one, ones<<8&(ones>>8)|(ones<<8^ones>>8)&one
			onePair := (twos<<8 ^ twos>>8 ^ two ^ carry) & ((twos<<8 | twos>>8) ^ (two | carry))
			next := onePair & (odd | board)
			if next == board {
				return 1
			}
			if board = next; board == held {
				return period
			}
		}
	}
}
