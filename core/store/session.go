package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/thresh/thresh/core/prune"
)

// sideSuffix turns a transcript's name into its side file's. No client lists such files.
const sideSuffix = ".thresh"

// SidePath returns where the side file of the transcript at path belongs.
func SidePath(path string) string { return followLinks(path) + sideSuffix }

// ViewSession opens a transcript and its side file for use, and changes neither.
func ViewSession(ctx context.Context, path string, use func(*prune.Session) error) error {
	files, err := openSession(ctx, path)
	if err != nil {
		return err
	}
	defer files.close()
	return use(files.session)
}

// UpdateSession prunes or restores the transcript at path in place, as plan decides.
// It refuses a transcript that its client is using, and replaces nothing before the new
// files are synced and verified. Whenever it fails or is killed, the transcript is the
// old one or the new one, and its side file restores it.
func UpdateSession(ctx context.Context, path string, plan func(*prune.Session) (*prune.Plan, error)) (prune.Report, error) {
	if _, err := os.Stat(path); err != nil {
		return prune.Report{}, err
	}
	unlock, err := lockSession(ctx, path)
	if err != nil {
		return prune.Report{}, err
	}
	defer unlock()
	// A side file that is a link belongs to another transcript too, so the link is replaced.
	transcript, side := lockedDraft(followLinks(path)), lockedDraft(SidePath(path))
	defer transcript.discard()
	defer side.discard()
	files, err := openSession(ctx, path)
	if err != nil {
		return prune.Report{}, err
	}
	defer files.close()
	files.secondName = lockedTempPath(transcript.path + ".old")
	defer os.Remove(files.secondName)
	p, err := plan(files.session)
	if err != nil {
		return prune.Report{}, err
	}
	if p.Entries == 0 {
		return p.Report, nil
	}
	if err := files.prepare(ctx, p, transcript, side); err != nil {
		return p.Report, err
	}
	err = files.commit(ctx, p, transcript, side)
	if transcript.isSwapped && hasOtherNames(files.transcript.info) {
		p.Warnings = append(p.Warnings, path+": its other hard links keep the old content, and no longer follow it")
	}
	return p.Report, err
}

// sessionFiles is a transcript and its side file, as they were when opened.
type sessionFiles struct {
	path             string
	transcript, side *snapshot // side is nil if there is none
	session          *prune.Session
	secondName       string // for holdOld
}

func openSession(ctx context.Context, path string) (f *sessionFiles, err error) {
	f = &sessionFiles{path: path}
	if f.transcript, err = openSnapshot(ctx, path); err != nil {
		return nil, err
	}
	var side prune.Source
	if f.side, err = openSnapshot(ctx, SidePath(path)); err == nil {
		side = f.side
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		f.session, err = prune.Open(path, f.transcript, side)
	}
	if err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

func (f *sessionFiles) close() {
	_ = f.transcript.file.Close()
	if f.side != nil {
		_ = f.side.file.Close()
	}
}

// prepare writes both new files, and verifies them while they sync.
func (f *sessionFiles) prepare(ctx context.Context, p *prune.Plan, transcript, side *draft) error {
	if err := f.checkIdle(ctx); err != nil {
		return err
	}
	err := transcript.write(p.WriteTranscript, func(temp *os.File) error {
		if !keepUser(temp, f.transcript.info) {
			return errors.New("it belongs to another user, whose client could not write to the new file")
		}
		return inherit(temp, f.path, ReplaceOptions{KeepTime: true})
	})
	if err != nil {
		return err
	}
	err = side.write(p.WriteSide, func(temp *os.File) error {
		keepGroup(temp, f.transcript.info)
		keepUser(temp, f.transcript.info)
		return temp.Chmod(privateFile)
	})
	if err != nil {
		return err
	}
	if err := verify(ctx, p, transcript.tempPath, side.tempPath); err != nil {
		return err
	}
	f.holdOld(transcript.path)
	return errors.Join(transcript.finish(), side.finish())
}

func verify(ctx context.Context, p *prune.Plan, transcriptPath, sidePath string) error {
	transcript, err := openSnapshot(ctx, transcriptPath)
	if err != nil {
		return err
	}
	defer transcript.file.Close()
	side, err := openSnapshot(ctx, sidePath)
	if err != nil {
		return err
	}
	defer side.file.Close()
	return p.Verify(transcript, side)
}

// commit swaps the files in the order that keeps every placeholder's value on disk: the
// side file first in a prune, and last in a restore.
func (f *sessionFiles) commit(ctx context.Context, p *prune.Plan, transcript, side *draft) error {
	swapIfIdle := func(d *draft) error {
		if err := f.checkIdle(ctx); err != nil {
			return err
		}
		return d.swap()
	}
	if !p.Restores() {
		if err := swapIfIdle(side); err != nil {
			return err
		}
	}
	if err := swapIfIdle(transcript); err != nil {
		if side.isSwapped && f.side == nil {
			_ = os.Remove(side.path) // it holds nothing that the transcript lacks
		}
		return err
	}
	err := f.carryOver()
	if p.Restores() {
		err = errors.Join(err, side.swap())
	}
	return err
}

// checkIdle fails if a client is using the transcript, or has changed it since it was opened.
func (f *sessionFiles) checkIdle(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if user := clientUsing(f.path); user != "" {
		return fmt.Errorf("%s: %w: %s", f.path, ErrInUse, user)
	}
	if hasWriter(f.transcript.file) {
		return fmt.Errorf("%s: %w: a process has it open for writing", f.path, ErrInUse)
	}
	var now fs.FileInfo
	if err := fileOp("stat", func() (err error) { now, err = os.Stat(f.path); return err }); err != nil {
		return err
	}
	if then := f.transcript.info; !os.SameFile(now, then) || now.Size() != then.Size() || !now.ModTime().Equal(then.ModTime()) {
		return fmt.Errorf("%s: %w: it changed while thresh was reading it", f.path, ErrInUse)
	}
	return nil
}
