package store

import (
	"context"
	"fmt"
	"io/fs"
	"os"
)

// snapshot is a file up to the size that it had when opened. Reads stop when ctx ends.
type snapshot struct {
	ctx  context.Context
	file *os.File
	info fs.FileInfo
}

func openSnapshot(ctx context.Context, path string) (*snapshot, error) {
	// Opening a named pipe would block, so look first.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not a regular file", path)
	}
	s := &snapshot{ctx: ctx}
	err := fileOp("open", func() (err error) {
		if s.file, err = os.Open(path); err != nil {
			return err
		}
		if s.info, err = s.file.Stat(); err != nil {
			_ = s.file.Close()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (s *snapshot) Size() int64 { return s.info.Size() }

func (s *snapshot) ReadAt(p []byte, offset int64) (n int, err error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	err = fileOp("read", func() (err error) {
		n, err = s.file.ReadAt(p, offset)
		return err
	})
	return n, err
}
