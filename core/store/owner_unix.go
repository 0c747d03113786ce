//go:build unix

package store

import (
	"io/fs"
	"os"
	"syscall"
)

// keepUser gives file the user of old, and reports whether it has it. Only root may give a file away.
func keepUser(file *os.File, old fs.FileInfo) bool {
	now, err := file.Stat()
	return err == nil && statOf(now).Uid == statOf(old).Uid || file.Chown(int(statOf(old).Uid), -1) == nil
}

// keepGroup is keepUser for the group, which any member may set.
func keepGroup(file *os.File, old fs.FileInfo) bool {
	now, err := file.Stat()
	return err == nil && statOf(now).Gid == statOf(old).Gid || file.Chown(-1, int(statOf(old).Gid)) == nil
}

func hasOtherNames(info fs.FileInfo) bool { return statOf(info).Nlink > 1 }

func statOf(info fs.FileInfo) *syscall.Stat_t { return info.Sys().(*syscall.Stat_t) }
