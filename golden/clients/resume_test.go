//go:build clients

package clients

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const claudeSession = "11111111-2222-4333-8444-555555555555"

func TestClaudeCodeResumes(t *testing.T) {
	m := newMachine(t)
	m.claude("go", "--session-id", claudeSession)
	m.pruneAndResume(m.onlySession(".claude/projects"), true, func() { m.claude("again", "--resume", claudeSession) })
}

func TestPiResumes(t *testing.T) {
	m := newMachine(t)
	pi := func(args ...string) {
		m.run("pi", append([]string{"--provider", "mock", "--model", "m", "--thinking", "low"}, args...)...)
	}
	pi("-p", "go")
	file := m.onlySession(".pi/agent/sessions")
	m.pruneAndResume(file, false, func() { pi("--session", file, "-p", "again") })
}

func TestCodexResumes(t *testing.T) {
	m := newMachine(t)
	codex := func(args ...string) {
		m.run("codex", append([]string{"exec", "--skip-git-repo-check"}, args...)...)
	}
	codex("go")
	file := m.onlySession(".codex/sessions")
	thread := threadOf(file)

	// A fork points into its parent by byte offset, so it is the one that a prune could break.
	codex("fork", thread, "branch")
	m.pruneAndResume(file, true, func() { codex("resume", thread, "again") })
	m.run("thresh", "prune", file)
	m.sent()
	codex("resume", threadOf(m.sessions(".codex/sessions")[1]), "again")
	m.wantPruned(true)
}

// threadOf returns the UUID that ends a rollout's name.
func threadOf(rollout string) string {
	const uuidLength = 36
	name := strings.TrimSuffix(rollout, ".jsonl")
	return name[len(name)-uuidLength:]
}

// pruneAndResume checks what a client sends of a session once pruned, and once restored.
// If the client says when it is at work, it also checks that thresh then keeps off.
func (m *machine) pruneAndResume(file string, showsLife bool, resume func()) {
	m.write("project/thresh.json", `{"preset": "aggressive", "keep_recent": 0, "keep_after_restore_seconds": 0}`)
	m.wantPruned(false)
	original := m.read(file)
	m.t.Log(m.run("thresh", "prune", file))

	if showsLife {
		m.duringNextRequest(func() {
			if output, err := m.try("thresh", "restore", file); err == nil || !strings.Contains(output, "in use") {
				m.t.Errorf("restoring a live session gave %v: %s", err, output)
			} else {
				m.t.Log(output)
			}
		})
	}
	pruned := m.read(file)
	resume()
	m.wantPruned(true)

	added, onlyAdded := strings.CutPrefix(m.read(file), pruned)
	m.run("thresh", "restore", file)
	if !onlyAdded || added == "" || m.read(file) != original+added {
		m.t.Error("the restored file is not the original and the new turn")
	}
	resume()
	m.wantPruned(false)
}

// wantPruned looks at what the client has sent since the last look.
func (m *machine) wantPruned(pruned bool) {
	m.t.Helper()
	sent := m.sent()
	for text, want := range map[string]bool{"... [[extracted-": pruned, lastWords: !pruned, inputEnd: !pruned, "c2lnbmVk": true, callID: true} {
		if got := strings.Contains(sent, text); got != want {
			m.t.Fatalf("sent %q: got %t, want %t", text, got, want)
		}
	}
}

func (m *machine) read(path string) string {
	m.t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		m.t.Fatal(err)
	}
	return string(data)
}

func (m *machine) sessions(folder string) (files []string) {
	_ = filepath.WalkDir(filepath.Join(m.home, folder), func(path string, _ fs.DirEntry, _ error) error {
		if strings.HasSuffix(path, ".jsonl") {
			files = append(files, path)
		}
		return nil
	})
	return files
}

func (m *machine) onlySession(folder string) string {
	m.t.Helper()
	files := m.sessions(folder)
	if len(files) != 1 {
		m.t.Fatalf("%s holds %q, want one session", folder, files)
	}
	return files[0]
}
