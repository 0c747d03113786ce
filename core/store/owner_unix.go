//go:build unix

package store

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner stops a run as root from taking a file away from its user. Others may
// not give files away, so failure is ignored.
func keepOwner(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
	}
}
