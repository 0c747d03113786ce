package store

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// hasWriter reports whether any process has the file open for writing: Windows
// then refuses a reader that does not share it with writers.
func hasWriter(file *os.File) bool {
	name, err := windows.UTF16PtrFromString(file.Name())
	if err != nil {
		return false
	}
	const sharing = windows.FILE_SHARE_READ | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, windows.GENERIC_READ, sharing, nil, windows.OPEN_EXISTING, 0, 0)
	if err == nil {
		_ = windows.CloseHandle(handle)
	}
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION)
}
