package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")

// TestDocs runs each page's console blocks in order, in a copy of docs/examples,
// and compares stdout. In the expected output, a line "..." stands for any lines.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need a POSIX shell")
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			source, err := os.ReadFile(page)
			dir, home := t.TempDir(), t.TempDir()
			if err == nil {
				err = os.CopyFS(dir, os.DirFS("../../docs/examples"))
			}
			if err != nil {
				t.Fatal(err)
			}
			for _, block := range consoleBlock.FindAllStringSubmatch(string(source), -1) {
				for _, example := range strings.Split("\n"+block[1], "\n$ ")[1:] {
					command, want, _ := strings.Cut(example, "\n")
					var stderr strings.Builder
					shell := exec.CommandContext(t.Context(), "sh", "-c", command)
					shell.Dir, shell.Stderr = dir, &stderr
					shell.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "THRESH_HOME=" + filepath.Join(home, "thresh"), "GOCOVERDIR=" + os.Getenv("GOCOVERDIR")}
					got, _ := shell.Output()
					if shell.ProcessState.ExitCode() > exitFailed || !outputPattern(want).MatchString(strings.TrimRight(string(got), "\n")+"\n") {
						t.Fatalf("$ %s\n%s%s\nwant:\n%s", command, got, &stderr, want)
					}
				}
			}
		})
	}
}

func outputPattern(want string) *regexp.Regexp {
	var pattern strings.Builder
	for line := range strings.Lines(strings.TrimRight(want, "\n") + "\n") {
		if line == "...\n" {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(regexp.QuoteMeta(line))
		}
	}
	return regexp.MustCompile(`\A` + pattern.String() + `\z`)
}
