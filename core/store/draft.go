package store

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

const tempPattern = ".thresh-*.tmp"

// draft is the next version of a file. Its steps are write, finish and swap, and discard
// in any case. It replaces path itself, even if that is a symbolic link.
type draft struct {
	path      string
	tempPath  string // "" for a random one
	temp      *os.File
	synced    chan error
	isSwapped bool
}

// lockedDraft is for a caller that holds the file's lock.
func lockedDraft(path string) *draft { return &draft{path: path, tempPath: lockedTempPath(path)} }

// lockedTempPath is always the same for a file, so it clears away what a killed process left.
func lockedTempPath(path string) string {
	temp := filepath.Join(filepath.Dir(path), ".thresh-"+digest(filepath.Base(path))+".tmp")
	_ = os.Remove(temp) // if it stays, creating it fails
	return temp
}

// write makes the temporary file, and leaves it syncing while the caller does other work.
func (d *draft) write(content func(io.Writer) error, setAttributes func(*os.File) error) error {
	err := fileOp("create", func() (err error) {
		if d.tempPath == "" {
			d.temp, err = os.CreateTemp(filepath.Dir(d.path), tempPattern)
		} else {
			d.temp, err = os.OpenFile(d.tempPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, privateFile)
		}
		return err
	})
	if err != nil {
		return d.failure(err)
	}
	buffer := bufio.NewWriterSize(fileWriter{d.temp}, 256<<10)
	if err := content(buffer); err != nil {
		return d.failure(err)
	}
	if err := buffer.Flush(); err != nil {
		return d.failure(err)
	}
	if err := fileOp("inherit", func() error { return setAttributes(d.temp) }); err != nil {
		return d.failure(err)
	}
	d.synced = make(chan error, 1)
	go func() { d.synced <- d.temp.Sync() }()
	return nil
}

// finish waits until the temporary file is on the disk.
func (d *draft) finish() error {
	if err := fileOp("sync", func() error { return <-d.synced }); err != nil {
		return d.failure(err)
	}
	return d.failure(fileOp("close", d.temp.Close))
}

func (d *draft) swap() error {
	if err := fileOp("rename", func() error { return os.Rename(d.temp.Name(), d.path) }); err != nil {
		return d.failure(err)
	}
	d.isSwapped = true
	syncFolder(filepath.Dir(d.path))
	return nil
}

func (d *draft) discard() {
	if d.temp != nil && !d.isSwapped {
		_ = d.temp.Close()
		_ = os.Remove(d.temp.Name())
	}
}

func (d *draft) failure(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("writing %s: %w", d.path, err)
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
