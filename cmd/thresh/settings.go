package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/thresh/thresh/core/config"
	"github.com/thresh/thresh/core/store"
)

const settingsName = "thresh.json"

// home returns the folder that holds the user's settings and state. It may not exist yet.
func (a *app) home() (string, error) {
	if home := os.Getenv("THRESH_HOME"); home != "" {
		return home, nil
	}
	if data := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(data) {
		return filepath.Join(data, "thresh"), nil
	}
	var data string
	var err error
	switch runtime.GOOS {
	case "windows", "darwin":
		data, err = os.UserConfigDir()
	default:
		data, err = os.UserHomeDir()
		data = filepath.Join(data, ".local", "share")
	}
	if err != nil {
		return "", fmt.Errorf("no folder for thresh's state (%w); set THRESH_HOME", err)
	}
	return filepath.Join(data, "thresh"), nil
}

// settings loads the settings in force, and prints their warnings.
func (a *app) settings() (config.Settings, error) { return a.settingsIn(".") }

// settingsIn is settings for the project in dir.
func (a *app) settingsIn(dir string) (config.Settings, error) {
	settings, warnings, err := config.Load(a.settingsFiles(dir)...)
	for _, warning := range warnings {
		a.warnf("%s", warning)
	}
	return settings, err
}

// settingsFiles lists the user's own file, then --config or the project's file.
func (a *app) settingsFiles(dir string) []config.File {
	named := a.configPath != ""
	top := config.File{Path: cmp.Or(a.configPath, filepath.Join(dir, settingsName)), Optional: !named, Trusted: named}
	home, err := a.home()
	if err != nil {
		return []config.File{top}
	}
	own := config.File{Path: filepath.Join(home, settingsName), Optional: true, Trusted: true}
	if sameFile(own.Path, top.Path) {
		return []config.File{own}
	}
	return []config.File{own, top}
}

// topSettingsFile is --config or ./thresh.json.
func (a *app) topSettingsFile() config.File {
	files := a.settingsFiles(".")
	return files[len(files)-1]
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// editSettings rewrites --config or ./thresh.json with edit, such as config.Set, and
// returns its path. A file that is not there yet is edited as an empty one.
func (a *app) editSettings(edit func(config.File, []byte) ([]byte, error)) (string, error) {
	file := a.topSettingsFile()
	data, err := os.ReadFile(file.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if data, err = edit(file, data); err != nil {
		return "", err
	}
	return file.Path, store.Replace(file.Path, store.ReplaceOptions{Mode: 0o644}, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
