package store

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// lockSession keeps other thresh processes off one transcript. Unlike [Lock] it leaves
// no file behind, so it must check that the file it has locked is still the one there.
func lockSession(ctx context.Context, path string) (unlock func(), err error) {
	path = followLinks(path)
	lockPath := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+sideSuffix+"-lock")
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	for {
		lock := flock.New(lockPath, flock.SetPermissions(privateFile))
		if err := fileOp("lock", func() error { return acquire(ctx, lock) }); err != nil {
			return nil, fmt.Errorf("locking %s: %w", path, err)
		}
		held, heldErr := lock.Stat()
		named, namedErr := os.Stat(lockPath)
		if heldErr == nil && namedErr == nil && os.SameFile(held, named) {
			return func() {
				removeErr := os.Remove(lockPath)
				_ = lock.Close()
				if removeErr != nil {
					_ = os.Remove(lockPath) // Windows removes only a file that nobody has open
				}
			}, nil
		}
		_ = lock.Close()
	}
}
