package hook

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const maxLogBytes = 1 << 20

// Log is the path of the file that takes what hooks have to say, since a client
// shows little of their output and none once it has ended.
type Log string

// Write appends p with the time on each line. A full log is moved to NAME.old first.
func (l Log) Write(p []byte) (int, error) {
	path := string(l)
	if info, err := os.Stat(path); err == nil && info.Size() > maxLogBytes {
		_ = os.Rename(path, path+".old") // another hook may have been first
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return 0, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return 0, err
	}
	var stamped []byte
	for line := range strings.Lines(string(p)) {
		stamped = fmt.Append(stamped, time.Now().Format(time.RFC3339), " ", line)
	}
	_, err = file.Write(stamped)
	return len(p), errors.Join(err, file.Close())
}

// Flag marks the log as holding something that the person should hear of.
func (l Log) Flag() {
	if _, err := os.Stat(string(l)); err == nil {
		_ = os.WriteFile(string(l)+".unread", nil, 0o600)
	}
}

// Notice returns a line that points to the log, once after each [Log.Flag], or "".
func (l Log) Notice() string {
	if os.Remove(string(l)+".unread") != nil {
		return ""
	}
	return "A thresh hook ran into a problem; see " + string(l)
}
