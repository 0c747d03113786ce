//go:build clients

package clients

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// machine is a new user's home and project, with every client pointed at one mock.
type machine struct {
	*mock
	t             *testing.T
	home, project string
	env           []string
}

func newMachine(t *testing.T) *machine {
	home := t.TempDir()
	m := &machine{mock: newMock(t), t: t, home: home, project: filepath.Join(home, "project")}
	m.env = []string{
		"HOME=" + home, "THRESH_HOME=" + filepath.Join(home, "thresh"), "PATH=" + filepath.Join(scratch, "bin") + ":/usr/bin:/bin",
		"ANTHROPIC_BASE_URL=" + m.url, "ANTHROPIC_API_KEY=dummy", "MOCK_KEY=dummy",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1", "PI_OFFLINE=1",
	}
	var output strings.Builder
	for i := range 100 {
		fmt.Fprintf(&output, "line %d of the long output\n", i+1)
	}
	m.write("project/big.txt", output.String()+lastWords+"\n")
	m.write(".pi/agent/models.json", fmt.Sprintf(`{"providers": {"mock": {"baseUrl": %q, "api": "anthropic-messages",
		"apiKey": "dummy", "models": [{"id": "m", "reasoning": true}]}}}`, m.url))
	m.write(".codex/config.toml", fmt.Sprintf(`model = "mock"
model_provider = "mock"
model_providers.mock = {name = "mock", base_url = "%s/v1", wire_api = "responses", env_key = "MOCK_KEY"}
features.plugins = false
`, m.url))
	return m
}

// lastWords end the file that the mock has each client read.
const lastWords = "THE END OF THE OUTPUT"

// write makes a file under the home folder.
func (m *machine) write(name, content string) {
	m.t.Helper()
	path := filepath.Join(m.home, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		m.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		m.t.Fatal(err)
	}
}

// try runs thresh or one of the installed clients in the project, and returns all that it prints.
func (m *machine) try(program string, args ...string) (string, error) {
	path := filepath.Join(scratch, "node_modules", ".bin", program)
	if program == "thresh" {
		path = filepath.Join(scratch, "bin", program)
	}
	ctx, cancel := context.WithTimeout(m.t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = m.project, m.env, 5*time.Second
	output, err := cmd.CombinedOutput()
	return string(output), err
}

// run is try for a command that must succeed.
func (m *machine) run(program string, args ...string) string {
	m.t.Helper()
	output, err := m.try(program, args...)
	if err != nil {
		m.t.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, output)
	}
	return output
}

// claude runs one turn of Claude Code.
func (m *machine) claude(prompt string, flags ...string) {
	m.t.Helper()
	m.run("claude", append([]string{"-p", prompt, "--model", "claude-opus-5-5", "--allowedTools", "Bash"}, flags...)...)
}
