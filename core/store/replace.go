package store

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// ReplaceOptions adjusts [Replace]. The zero value suits private state.
type ReplaceOptions struct {
	// Mode is for a file that does not exist yet; zero means 0600. A file that
	// exists keeps its mode and, where the system allows, its owner.
	Mode fs.FileMode
	// KeepTime gives the new file the modification time of the old.
	KeepTime bool
	// BeforeSwap, if set, gets the path of the finished new file as the last step
	// before it takes the place of the old. An error calls the replacement off.
	BeforeSwap func(newPath string) error
}

// Replace makes what write produces the content of the file at path, following
// symbolic links. Whenever it fails or is killed, path holds either all of the old
// content or all of the new. The writer is buffered.
func Replace(path string, opts ReplaceOptions, write func(io.Writer) error) error {
	if err := replace(followLinks(path), opts, write); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

func replace(path string, opts ReplaceOptions, write func(io.Writer) error) (err error) {
	var temp *os.File
	err = fileOp("create", func() (err error) {
		temp, err = os.CreateTemp(filepath.Dir(path), ".thresh-*.tmp")
		return err
	})
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = temp.Close()
			_ = os.Remove(temp.Name())
		}
	}()

	buffer := bufio.NewWriterSize(fileWriter{temp}, 256<<10)
	if err := write(buffer); err != nil {
		return err
	}
	if err := buffer.Flush(); err != nil {
		return err
	}
	if err := fileOp("inherit", func() error { return inherit(temp, path, opts) }); err != nil {
		return err
	}
	if err := fileOp("sync", temp.Sync); err != nil {
		return err
	}
	if err := fileOp("close", temp.Close); err != nil {
		return err
	}
	if opts.BeforeSwap != nil {
		if err := opts.BeforeSwap(temp.Name()); err != nil {
			return err
		}
	}
	if err := fileOp("rename", func() error { return os.Rename(temp.Name(), path) }); err != nil {
		return err
	}
	syncFolder(filepath.Dir(path))
	return nil
}

// inherit gives temp the attributes of the file that it is to replace.
func inherit(temp *os.File, path string, opts ReplaceOptions) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return temp.Chmod(cmp.Or(opts.Mode, privateFile))
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return errors.New("not a regular file")
	}
	keepOwner(temp, old)
	if opts.KeepTime {
		if err := os.Chtimes(temp.Name(), time.Time{}, old.ModTime()); err != nil {
			return err
		}
	}
	return temp.Chmod(old.Mode().Perm())
}

// followLinks returns the file that path stands for, which need not exist.
func followLinks(path string) string {
	const maxLinks = 40 // then Stat reports the loop
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(folder, target)
		}
		path = target
	}
	return path
}

// syncFolder makes a rename durable. Windows and some network file systems cannot
// sync a folder, and the rename has happened either way, so failure is ignored.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// fileOp runs one operation that changes the disk. Tests swap it to inject failures.
var fileOp = func(_ string, do func() error) error { return do() }

// fileWriter sends each write through fileOp.
type fileWriter struct{ file *os.File }

func (w fileWriter) Write(p []byte) (n int, err error) {
	err = fileOp("write", func() (err error) {
		n, err = w.file.Write(p)
		return err
	})
	return n, err
}
