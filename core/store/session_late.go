package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"time"
)

// latePatience is how long carryOver waits for a writer to let go.
const latePatience = 5 * time.Second

// holdOld keeps the old transcript within reach of carryOver. Windows cannot replace
// an open file, so there it is closed and held by a hard link instead.
func (f *sessionFiles) holdOld(path string) {
	if runtime.GOOS == "windows" {
		f.close()
		_ = os.Link(path, f.secondName)
	}
}

// carryOver saves what a writer appends to the old file, having opened it in the instant
// between the last check and the swap.
func (f *sessionFiles) carryOver() error {
	old, offset := f.transcript.file, f.transcript.Size()
	if runtime.GOOS == "windows" {
		var err error
		if old, err = os.Open(f.secondName); errors.Is(err, fs.ErrNotExist) {
			return nil // the file system has no hard links
		} else if err != nil {
			return fmt.Errorf("%s: looking for lines that were appended during the swap: %w", f.path, err)
		}
		defer old.Close()
	}
	for deadline := time.Now().Add(latePatience); ; time.Sleep(time.Millisecond) {
		busy := hasWriter(old)
		late, err := io.ReadAll(io.NewSectionReader(old, offset, 1<<40))
		if err == nil && len(late) > 0 {
			offset += int64(len(late))
			err = appendFile(f.path, late)
		}
		switch {
		case err != nil:
			return fmt.Errorf("%s: saving lines that were appended during the swap: %w", f.path, err)
		case !busy:
			return nil
		case time.Now().After(deadline):
			return fmt.Errorf("%s: a process opened it during the swap and still writes to the old file; restart that client", f.path)
		}
	}
}

func appendFile(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}
