package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// hasWriter reports whether any process has the file open for writing. The kernel
// grants a read lease only if none has.
func hasWriter(file *os.File) bool {
	_, err := unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_RDLCK)
	switch {
	case err == nil:
		_, _ = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_UNLCK)
		return false
	case errors.Is(err, unix.EAGAIN) && !isOnNetwork(file):
		return true
	}
	return writerInProc(file)
}

// isOnNetwork reports file systems that refuse a lease for reasons of their own.
func isOnNetwork(file *os.File) bool {
	var fs unix.Statfs_t
	if unix.Fstatfs(int(file.Fd()), &fs) != nil {
		return false
	}
	kind := uint32(fs.Type)
	return kind == unix.NFS_SUPER_MAGIC || kind == unix.CIFS_SUPER_MAGIC || kind == unix.SMB2_SUPER_MAGIC
}

// writerInProc is the slow way, for another user's file or a file system without leases.
func writerInProc(file *os.File) bool {
	info, err := file.Stat()
	if err != nil {
		return false
	}
	links, _ := filepath.Glob("/proc/[0-9]*/fd/*")
	for _, link := range links {
		// The link's own mode tells how the file was opened.
		if own, err := os.Lstat(link); err != nil || own.Mode()&0o200 == 0 {
			continue
		}
		if target, _ := os.Readlink(link); !strings.Contains(target, filepath.Base(followLinks(file.Name()))) {
			continue
		}
		if open, err := os.Stat(link); err == nil && os.SameFile(open, info) {
			return true
		}
	}
	return false
}
