package harvest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"

	"github.com/thresh/thresh/core/store"
)

const seenVersion = 1

// stamp tells one reading of a transcript from another.
type stamp struct {
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"` // in nanoseconds of Unix time
	Settings string `json:"settings"` // a digest of whatever else decides the result
}

// seenIndex holds the stamps of the transcripts already read, by absolute path, so
// that a second run over years of history reads only what is new.
type seenIndex map[string]stamp

type seenFile struct {
	Version int       `json:"version"`
	Files   seenIndex `json:"files"`
}

// stampOf stamps a transcript as it is now. Take the stamp before reading, so that
// lines appended meanwhile are read next time.
func stampOf(path, settings string) (stamp, bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return stamp{}, false
	}
	return stamp{info.Size(), info.ModTime().UnixNano(), settings}, true
}

// loadSeen reads the index at path. Where there is none yet, it is empty.
func loadSeen(path string) (seenIndex, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return seenIndex{}, nil
	} else if err != nil {
		return nil, err
	}
	var file seenFile
	switch err := json.Unmarshal(content, &file); {
	case file.Version > seenVersion:
		return nil, fmt.Errorf("%s has version %d and this thresh reads up to %d; upgrade thresh", path, file.Version, seenVersion)
	case err != nil || file.Files == nil:
		return nil, fmt.Errorf("%s is damaged; it only lists the transcripts already read, so you can delete it", path)
	}
	return file.Files, nil
}

// saveSeen adds stamps to the index at path, and forgets the transcripts that are gone.
func saveSeen(ctx context.Context, path string, stamps seenIndex) error {
	unlock, err := store.Lock(ctx, path+".lock")
	if err != nil {
		return err
	}
	defer unlock()
	index, err := loadSeen(path)
	if err != nil {
		return err
	}
	maps.DeleteFunc(index, func(transcript string, _ stamp) bool {
		_, exists := stampOf(transcript, "")
		return !exists
	})
	maps.Copy(index, stamps)
	return store.Replace(path, store.ReplaceOptions{}, func(w io.Writer) error {
		return json.NewEncoder(w).Encode(seenFile{seenVersion, index})
	})
}
