//go:build clients

package clients

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var pinned = []string{
	"@anthropic-ai/claude-code@2.1.358",
	"@earendil-works/pi-coding-agent@1.10.0",
	"@openai/codex@0.177.3",
}

// scratchVariable passes the scratch folder to the run inside the namespace.
const scratchVariable = "THRESH_CLIENTS_INSIDE"

// scratch holds node_modules, and bin with thresh and node.
var scratch = os.Getenv(scratchVariable)

func TestMain(m *testing.M) {
	step := runInNamespace
	if scratch != "" {
		step = raiseLoopback
	}
	if err := step(); err != nil {
		fmt.Fprintln(os.Stderr, "clients:", err)
		os.Exit(1)
	}
	if scratch != "" {
		m.Run()
	}
}

// runInNamespace installs what the tests need, and runs this program again without a network.
func runInNamespace() error {
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	dir, err := filepath.Abs(cmp.Or(os.Getenv("THRESH_CLIENTS_DIR"), filepath.Join(cache, "thresh-clients")))
	if err != nil {
		return err
	}
	if err := install(dir); err != nil {
		return err
	}
	args := []string{"--net"}
	if os.Geteuid() != 0 {
		args = append(args, "--map-root-user")
	}
	inside := command("unshare", append(args, os.Args...)...)
	inside.Env = []string{scratchVariable + "=" + dir, "PATH=/usr/sbin:/sbin:/usr/bin:/bin"}
	return inside.Run()
}

func install(dir string) error {
	node, err := exec.LookPath("node")
	if err != nil {
		return err
	}
	const newEnough = `const [a, b] = process.versions.node.split(".").map(Number); process.exit(a > 22 || a == 22 && b >= 19 ? 0 : 1)`
	if command(node, "-e", newEnough).Run() != nil {
		return errors.New("pi needs Node 22.19 or newer, first on PATH")
	}
	bin, stamp, versions := filepath.Join(dir, "bin"), filepath.Join(dir, "installed"), strings.Join(pinned, "\n")
	if err := errors.Join(os.RemoveAll(filepath.Join(bin, "node")), os.MkdirAll(bin, 0o755), os.Symlink(node, filepath.Join(bin, "node"))); err != nil {
		return err
	}
	if installed, _ := os.ReadFile(stamp); string(installed) != versions {
		// Of all the packages' scripts only one is needed: it puts Claude Code's binary in place.
		if err := command("npm", append([]string{"install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund"}, pinned...)...).Run(); err != nil {
			return fmt.Errorf("npm install: %w", err)
		}
		if err := command(node, filepath.Join(dir, "node_modules/@anthropic-ai/claude-code/install.cjs")).Run(); err != nil {
			return fmt.Errorf("installing Claude Code: %w", err)
		}
		if err := os.WriteFile(stamp, []byte(versions), 0o644); err != nil {
			return err
		}
	}
	return command("go", "build", "-o", filepath.Join(bin, "thresh"), "../../cmd/thresh").Run()
}

func raiseLoopback() error {
	interfaces, err := net.Interfaces()
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 {
			return fmt.Errorf("%s is up, so this is not a fresh network namespace", i.Name)
		}
	}
	if err != nil {
		return err
	}
	return command("ip", "link", "set", "lo", "up").Run()
}

func command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd
}
