// Package project tells which project a folder or a transcript belongs to, and
// where each client keeps its transcripts.
package project

import (
	"os"
	"path/filepath"
	"strings"
)

// Root returns the folder that names the project of dir: the root of its
// repository, or else dir. All worktrees of a repository are one project. The folder
// need not exist, and one from another kind of system is returned as it is.
func Root(dir string) string {
	checkout := Checkout(dir)
	// A worktree's .git is a file that points into the main repository.
	pointer, err := os.ReadFile(filepath.Join(checkout, ".git"))
	gitDir, _ := strings.CutPrefix(strings.TrimSpace(string(pointer)), "gitdir: ")
	if err != nil || filepath.Base(filepath.Dir(gitDir)) != "worktrees" {
		return checkout
	}
	if !filepath.IsAbs(gitDir) {
		gitDir = filepath.Join(checkout, gitDir)
	}
	repository := resolve(filepath.Dir(filepath.Dir(gitDir)))
	return strings.TrimSuffix(repository, string(filepath.Separator)+".git")
}

// Checkout returns the top of the working tree that holds dir, or else dir.
func Checkout(dir string) string {
	if !filepath.IsAbs(dir) {
		return dir
	}
	dir = resolve(dir)
	// A repository of dot-files must not make one project of a whole home.
	home, _ := os.UserHomeDir()
	home = resolve(home)
	for up := dir; up != home && up != filepath.Dir(up); up = filepath.Dir(up) {
		if _, err := os.Lstat(filepath.Join(up, ".git")); err == nil {
			return up
		}
	}
	return dir
}

func resolve(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	}
	return filepath.Clean(dir)
}
