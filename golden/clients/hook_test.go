//go:build clients

package clients

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const rule = "I prefer tabs; never use spaces in this repo."

func TestHookCarriesARuleIntoTheNextSession(t *testing.T) {
	m := newMachine(t)
	m.run("thresh", "setup", "claude-code")
	m.claude(rule)
	if strings.Contains(m.sent(), "Pending proposals") {
		t.Error("the first session was told of proposals")
	}

	m.claude("Read the file.")
	if sent := m.sent(); !strings.Contains(sent, "Pending proposals (1):") || !strings.Contains(sent, rule) {
		t.Fatal("the second session was not told of the pending rule")
	}

	id := strings.Fields(m.run("thresh", "proposals", "list"))[0]
	m.run("thresh", "proposals", "accept", id)
	const session = "7b0e6c1e-5d0a-4c53-9a55-0f3d6f1c2a01"
	m.run("thresh", "hook") // fails for want of input, so that the briefing comes with a notice, as JSON
	m.claude("Read the file.", "--session-id", session)
	if sent := m.sent(); !strings.Contains(sent, "- [pattern] "+rule) || strings.Contains(sent, "Pending proposals") {
		t.Fatal("the third session was not told of the accepted rule alone")
	}

	// The client has stored our briefing in its own way. Neither that nor a retelling is evidence.
	transcripts, _ := filepath.Glob(filepath.Join(m.home, ".claude/projects/*", session+".jsonl"))
	stored, err := os.ReadFile(strings.Join(transcripts, ""))
	if err != nil {
		t.Fatal(err)
	}
	retelling := `{"type":"assistant","message":{"role":"assistant","content":"You prefer tabs; never use spaces in this repo."}}` + "\n"
	m.write("project/retold.jsonl", string(stored)+retelling)
	if out := m.run("thresh", "learn", "retold.jsonl", "--extractor", "phrases", "--explain", "--json"); !strings.Contains(out, `"reason":"echo"`) {
		t.Errorf("the retelling was not taken for an echo:\n%s", out)
	}
	if queue := m.run("thresh", "proposals", "list", "--json"); strings.Count(queue, "\n") != 1 || !strings.Contains(queue, `"seen":1,`) {
		t.Errorf("the queue is now:\n%s", queue)
	}

	m.run("thresh", "setup", "claude-code", "--undo")
	m.claude("Read the file.")
	if strings.Contains(m.sent(), rule) {
		t.Error("the rule was sent after the hooks were removed")
	}
}

func TestHookLearnsBeforeCompaction(t *testing.T) {
	m := newMachine(t)
	m.claude(rule)
	m.write(".claude/settings.json", `{"hooks": {"PreCompact": [{"hooks": [{"type": "command", "command": "thresh hook"}]}]}}`)
	m.claude("/compact", "--continue")
	if out := m.run("thresh", "proposals"); !strings.Contains(out, rule) {
		t.Errorf("the proposals are %q", out)
	}
}

func TestHookLetsASlowExtractorOutliveTheClient(t *testing.T) {
	m := newMachine(t)
	m.write("slow.sh", fmt.Sprintf(`until test -e %s/release; do sleep 0.1; done
echo '{"ok": true, "learnings": [{"type": "insight", "content": "The registry needs a VPN.", "confidence": 0.9}]}'`, m.home))
	m.write("thresh/thresh.json", fmt.Sprintf(`{"learn": {"extractor": "exec:sh %s/slow.sh"}}`, m.home))
	m.run("thresh", "setup", "claude-code")
	m.claude("Read the file.")
	m.write("release", "")
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if _, err := os.Stat(filepath.Join(m.home, "thresh/seen.json")); err == nil {
			break
		}
	}
	if out := m.run("thresh", "proposals"); !strings.Contains(out, "VPN") {
		t.Errorf("the proposals are %q", out)
	}
}
