package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Modes of state that only its owner may read.
const (
	privateFile   = 0o600
	privateFolder = 0o700
)

const (
	lockPatience = 30 * time.Second
	lockRetry    = 5 * time.Millisecond
)

// Lock takes an exclusive lock on the file at path, creating it and its folder if
// need be. It waits for another holder until ctx ends, or for 30 seconds. The
// system releases the lock of a process that dies, so the file is never stale and
// must not be removed.
func Lock(ctx context.Context, path string) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	lock := flock.New(path, flock.SetPermissions(privateFile))
	err = fileOp("lock", func() error {
		if err := os.MkdirAll(filepath.Dir(path), privateFolder); err != nil {
			return err
		}
		return acquire(ctx, lock)
	})
	if err != nil {
		return nil, fmt.Errorf("waiting for the lock %s: %w", path, err)
	}
	return func() { _ = lock.Close() }, nil
}

func acquire(ctx context.Context, lock *flock.Flock) error {
	_, err := lock.TryLockContext(ctx, lockRetry)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("another thresh still holds it: %w", err)
	}
	return err
}
