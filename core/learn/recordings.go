package learn

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Recordings is a folder of semantic extractors' replies, one file each, named by
// a hash of the extractor, its settings and its input.
type Recordings struct {
	Dir string
	// Replay answers from the folder alone, and makes a missing recording an error.
	// Without it the extractor runs, and each good reply is saved.
	Replay bool
}

const recordingVersion = 1

type recording struct {
	Version   int    `json:"version"`
	Extractor string `json:"extractor"`
	Reply     string `json:"reply"`
}

// errRecordings marks failures that no fallback may hide.
var errRecordings = errors.New("recordings")

// request is one question to a semantic extractor.
type request struct {
	extractor string
	input     string // all that decides the reply, settings included
	send      func(context.Context) ([]byte, error)
	parse     func(reply []byte) error
}

// exchange gets a request's reply, live or recorded, and parses it.
func exchange(ctx context.Context, opts Options, req request) error {
	store := opts.Recordings
	if store != nil && store.Replay {
		reply, err := store.load(req)
		if err == nil {
			err = req.parse(reply)
		}
		if err != nil {
			return fmt.Errorf("%w: %s: %w", errRecordings, store.path(req), err)
		}
		return nil
	}
	ctx, cancel := context.WithTimeoutCause(ctx, opts.Timeout, fmt.Errorf("no reply within the time limit of %v", opts.Timeout))
	defer cancel()
	reply, err := req.send(ctx)
	if err != nil {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return err
	}
	if err := req.parse(reply); err != nil || store == nil {
		return err
	}
	if err := store.save(req, reply); err != nil {
		return fmt.Errorf("%w: %w", errRecordings, err)
	}
	return nil
}

func (r *Recordings) path(req request) string {
	sum := sha256.Sum256([]byte(req.extractor + "\x00" + req.input))
	return filepath.Join(r.Dir, hex.EncodeToString(sum[:16])+".json")
}

func (r *Recordings) load(req request) ([]byte, error) {
	data, err := os.ReadFile(r.path(req))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("no recording for this input and these settings (for a program, the threshold is one); record it first")
	} else if err != nil {
		return nil, err
	}
	var saved recording
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, err
	}
	if saved.Version != recordingVersion {
		return nil, fmt.Errorf("version %d, but this thresh reads version %d", saved.Version, recordingVersion)
	}
	return []byte(saved.Reply), nil
}

// save writes through a temporary file, so that an interrupted run leaves no half recording.
func (r *Recordings) save(req request, reply []byte) error {
	if err := os.MkdirAll(r.Dir, 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(r.Dir, ".recording-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if err := errors.Join(json.NewEncoder(temp).Encode(recording{recordingVersion, req.extractor, string(reply)}), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), r.path(req))
}
