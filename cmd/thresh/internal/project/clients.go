package project

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Clients are the names that [Transcripts] knows.
var Clients = []string{"claude-code", "codex", "gemini", "pi"}

// ClaudeHome returns the folder of Claude Code's settings and transcripts.
func ClaudeHome() (string, error) { return clientHome("CLAUDE_CONFIG_DIR", ".claude") }

func clientHome(variable, underHome string) (string, error) {
	if dir := os.Getenv(variable); dir != "" {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, underHome), err
}

// Transcripts returns the folders in which the named client has kept transcripts.
func Transcripts(client string) (folders []string, err error) {
	var home string
	switch client {
	case "claude-code":
		home, err = ClaudeHome()
		folders = []string{filepath.Join(home, "projects")}
	case "codex":
		home, err = clientHome("CODEX_HOME", ".codex")
		folders = []string{filepath.Join(home, "sessions"), filepath.Join(home, "archived_sessions")}
	case "pi":
		home, err = clientHome("PI_CODING_AGENT_DIR", ".pi/agent")
		folders = []string{cmp.Or(os.Getenv("PI_CODING_AGENT_SESSION_DIR"), filepath.Join(home, "sessions"))}
	case "gemini":
		home, err = os.UserHomeDir()
		folders = geminiChats(filepath.Join(home, ".gemini", "tmp"))
	default:
		err = fmt.Errorf("unknown client %q: choose from %s", client, strings.Join(Clients, ", "))
	}
	if err != nil {
		return nil, err
	}
	usual := folders[0]
	folders = slices.DeleteFunc(folders, isEmpty)
	if len(folders) == 0 {
		return nil, fmt.Errorf("no %s transcripts in %s", client, usual)
	}
	return folders, nil
}

func isEmpty(folder string) bool {
	entries, err := os.ReadDir(folder)
	return len(entries) == 0 && !os.IsPermission(err)
}

// geminiChats leaves out the logs and checkpoints that lie beside the chats.
func geminiChats(tmp string) (folders []string) {
	projects, _ := os.ReadDir(tmp)
	for _, project := range projects {
		folders = append(folders, filepath.Join(tmp, project.Name(), "chats"))
	}
	if len(folders) == 0 {
		return []string{filepath.Join(tmp, "*", "chats")}
	}
	return folders
}

// WorkingFolder returns the folder that a transcript which names none was made in.
// That is current, except for a chat where Gemini CLI keeps it: the name of its
// folder is the slug or the hash of a project. If that project cannot be told, the
// chat's folder stands for it, so that its rules reach no other.
func WorkingFolder(transcriptPath, current string) string {
	chats := filepath.Dir(transcriptPath)
	folder := filepath.Dir(chats)
	if filepath.Base(chats) != "chats" || filepath.Base(filepath.Dir(folder)) != "tmp" {
		return current
	}
	registry := struct {
		Slugs map[string]string `json:"projects"`
	}{map[string]string{current: ""}}
	if content, err := os.ReadFile(filepath.Join(folder, "..", "..", "projects.json")); err == nil {
		_ = json.Unmarshal(content, &registry) // a damaged registry names no project
	}
	for dir, slug := range registry.Slugs {
		if name := filepath.Base(folder); name == slug || name == fmt.Sprintf("%x", sha256.Sum256([]byte(dir))) {
			return dir
		}
	}
	return folder
}
