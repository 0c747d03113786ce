//go:build !unix

package store

import (
	"io/fs"
	"os"
)

// Here a new file takes its rights from its folder.

func keepUser(*os.File, fs.FileInfo) bool  { return true }
func keepGroup(*os.File, fs.FileInfo) bool { return true }
func hasOtherNames(fs.FileInfo) bool       { return false }
