package store

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/thresh/thresh/core/prune"
)

// abandonedAfter is an age that no running write reaches.
const abandonedAfter = time.Hour

// Orphan is a file of thresh's that nothing refers to any more.
type Orphan struct {
	Path  string `json:"path"`
	Bytes int64  `json:"bytes"`
}

// Orphans lists the side files under the folders whose transcript is gone, and the temporary
// files that a killed thresh left there. A transcript is not gone while a file under
// them begins with its name, since clients archive by moving, compressing or renaming,
// nor while one that was forked or renamed has placeholders that the side file fills.
func Orphans(ctx context.Context, now time.Time, folders ...string) ([]Orphan, error) {
	var sides, orphans []Orphan
	var names []string // of all other files
	var transcripts []string
	visit := func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		isTemporary, _ := filepath.Match(tempPattern, entry.Name())
		if !entry.Type().IsRegular() || !isTemporary && !strings.HasSuffix(path, sideSuffix) {
			names = append(names, entry.Name())
			if strings.Contains(entry.Name(), ".jsonl") {
				transcripts = append(transcripts, path)
			}
		} else if info, err := entry.Info(); err == nil && !isTemporary {
			sides = append(sides, Orphan{path, info.Size()})
		} else if err == nil && now.Sub(info.ModTime()) > abandonedAfter {
			orphans = append(orphans, Orphan{path, info.Size()})
		}
		return ctx.Err()
	}
	for _, folder := range folders {
		// With a final separator, a folder that is a symbolic link is entered too.
		if err := filepath.WalkDir(filepath.Clean(folder)+string(filepath.Separator), visit); err != nil {
			return nil, err
		}
	}
	slices.Sort(names)
	wanting := sync.OnceValue(func() []string {
		return slices.DeleteFunc(transcripts, func(path string) bool { return !lacksValues(ctx, path) })
	})
	for _, side := range sides {
		name := strings.TrimSuffix(filepath.Base(side.Path), sideSuffix)
		i, _ := slices.BinarySearch(names, name)
		if (i == len(names) || !strings.HasPrefix(names[i], name)) && !inCodexArchive(side.Path, name) && servesNone(ctx, side.Path, wanting()) {
			orphans = append(orphans, side)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	slices.SortFunc(orphans, func(a, b Orphan) int { return strings.Compare(a.Path, b.Path) })
	return slices.Compact(orphans), nil
}

// inCodexArchive looks where Codex moves a rollout to, which is outside its sessions folder.
func inCodexArchive(sidePath, name string) bool {
	dir, _ := filepath.Abs(sidePath)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if filepath.Base(dir) != "sessions" {
			continue
		}
		for _, name := range []string{name, name + ".zst"} {
			if _, err := os.Stat(filepath.Join(filepath.Dir(dir), "archived_sessions", name)); err == nil {
				return true
			}
		}
	}
	return false
}

// lacksValues reports a transcript with placeholders that its own side file does not fill.
func lacksValues(ctx context.Context, path string) bool {
	err := ViewSession(ctx, path, func(s *prune.Session) error {
		_, err := s.Restore(prune.Options{})
		return err
	})
	return errors.Is(err, prune.ErrLost)
}

// servesNone reports whether path is a side file, and not merely named so, that none of
// the transcripts has a use for.
func servesNone(ctx context.Context, path string, transcripts []string) bool {
	side, err := openSnapshot(ctx, path)
	if err != nil {
		return false
	}
	defer side.file.Close()
	if _, err := prune.Open(path, bytes.NewReader(nil), side); err != nil {
		return false
	}
	return !slices.ContainsFunc(transcripts, func(transcript string) bool { return mayServe(ctx, side, transcript) })
}

// mayServe is true also where it cannot tell.
func mayServe(ctx context.Context, side *snapshot, path string) bool {
	transcript, err := openSnapshot(ctx, path)
	if err != nil {
		return true
	}
	defer transcript.file.Close()
	session, err := prune.Open(path, transcript, side)
	if err != nil {
		return true
	}
	plan, err := session.Restore(prune.Options{AllowLost: true})
	return err != nil || plan.Entries > 0
}
