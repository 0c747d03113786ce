package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// transcriptFiles expands PATH arguments into files, each once and in a fixed
// order. A file or "-" stands for itself and a folder is searched. The problems are
// the paths that could not be searched; the files are worth working on regardless.
func transcriptFiles(paths []string) (files []string, problems []error) {
	seen := map[string]bool{}
	for _, path := range paths {
		found := []string{path}
		if info, err := os.Stat(path); path != "-" && err != nil {
			problems = append(problems, err)
			continue
		} else if path != "-" && info.IsDir() {
			var errs []error
			found, errs = searchFolder(path)
			problems = append(problems, errs...)
		}
		for _, file := range found {
			if key := realPath(file); !seen[key] {
				seen[key] = true
				files = append(files, file)
			}
		}
	}
	return files, problems
}

// searchFolder finds the JSON transcripts under a folder. Text files count only
// where there are none, since clients keep notes and tool output beside sessions.
func searchFolder(folder string) (files []string, problems []error) {
	var texts []string
	// With a final separator, a folder that is a symbolic link is entered too.
	root := filepath.Clean(folder) + string(filepath.Separator)
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			problems = append(problems, err)
		case entry.IsDir() && slices.Contains([]string{".git", "node_modules", "tool-results"}, entry.Name()):
			return fs.SkipDir
		case isFile(path):
			plain := strings.TrimSuffix(strings.TrimSuffix(path, ".gz"), ".zst")
			if plain != path && isFile(plain) {
				break // a plain file is newer than its compressed twin
			}
			switch extension := strings.ToLower(filepath.Ext(plain)); {
			case extension == ".jsonl", extension == ".ndjson", extension == ".json" && (plain != path || holdsChat(path)):
				files = append(files, path)
			case extension == ".md" && filepath.Base(filepath.Dir(path)) != "memory", extension == ".txt":
				texts = append(texts, path)
			}
		}
		return nil
	})
	if len(files) == 0 {
		files = texts
	}
	if len(files)+len(problems) == 0 {
		problems = append(problems, fmt.Errorf("%s: %w", folder, errNoTranscripts))
	}
	return files, problems
}

var errNoTranscripts = errors.New("no transcripts in this folder (looked for .jsonl, .json, .md and .txt files)")

// holdsChat tells a chat from the many other files that are named *.json.
func holdsChat(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return true // whoever reads it reports why
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 16<<10))
	has := func(key string) bool { return bytes.Contains(head, []byte(`"`+key+`"`)) }
	return has("projectHash") || has("role") && has("content")
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// realPath returns path as an absolute path without links, as far as it can be resolved.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
