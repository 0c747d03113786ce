package store

import (
	"cmp"
	"errors"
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
	return replace(&draft{path: followLinks(path)}, opts, write)
}

func replace(d *draft, opts ReplaceOptions, write func(io.Writer) error) error {
	defer d.discard()
	if err := d.write(write, func(temp *os.File) error { return inherit(temp, d.path, opts) }); err != nil {
		return err
	}
	if err := d.finish(); err != nil {
		return err
	}
	if opts.BeforeSwap != nil {
		if err := opts.BeforeSwap(d.temp.Name()); err != nil {
			return d.failure(err)
		}
	}
	return d.swap()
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
	if opts.KeepTime {
		if err := os.Chtimes(temp.Name(), time.Time{}, old.ModTime()); err != nil {
			return err
		}
	}
	mode := old.Mode().Perm()
	if !keepGroup(temp, old) {
		mode &= 0o707 | (mode&0o007)<<3 // the new group gets no more than everyone had
	}
	keepUser(temp, old)
	return temp.Chmod(mode)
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
