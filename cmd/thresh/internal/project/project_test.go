package project

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func ExampleRoot() {
	fmt.Println(Root(`Z:\recorded\elsewhere`))
	// Output: Z:\recorded\elsewhere
}

// tempHome makes a home folder with these files, and returns a way to name paths in it.
func tempHome(t *testing.T, files map[string]string) func(string) string {
	t.Helper()
	home := resolve(t.TempDir())
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for name, content := range files {
		path := filepath.Join(home, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return func(name string) string { return filepath.Join(home, name) }
}

func TestRoot(t *testing.T) {
	in := tempHome(t, map[string]string{
		".git/HEAD": "", "shop/.git/HEAD": "",
		"branch/.git":   "gitdir: ../shop/.git/worktrees/branch\n",
		"shop/lib/.git": "gitdir: ../.git/modules/lib\n",
	})
	for dir, want := range map[string]string{
		"shop": "shop", "shop/since/deleted": "shop", "branch/src": "shop", "shop/lib/src": "shop/lib", "loose/notes": "loose/notes",
	} {
		if got := Root(in(dir)); got != in(want) {
			t.Errorf("Root(%s) = %s, want %s", dir, got, want)
		}
	}
	if got := Checkout(in("branch/src")); got != in("branch") {
		t.Errorf("Checkout of a worktree = %s", got)
	}
}

func TestWorkingFolder(t *testing.T) {
	in := tempHome(t, map[string]string{".gemini/projects.json": `{"projects": {"/src/shop": "shop"}}`})
	for path, want := range map[string]string{
		".gemini/tmp/shop/chats/s.jsonl": "/src/shop",
		".gemini/tmp/gone/chats/s.jsonl": in(".gemini/tmp/gone"),
		"chats/s.jsonl":                  "/here",
		fmt.Sprintf(".gemini/tmp/%x/chats/s.json", sha256.Sum256([]byte("/here"))): "/here",
	} {
		if got := WorkingFolder(in(path), "/here"); got != want {
			t.Errorf("WorkingFolder(%s) = %s, want %s", path, got, want)
		}
	}
}
