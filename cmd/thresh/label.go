package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/cmd/thresh/internal/keys"
	"github.com/thresh/thresh/cmd/thresh/internal/label"
	"github.com/thresh/thresh/cmd/thresh/internal/plural"
	"github.com/thresh/thresh/core/text"
)

// labelThreshold is low, so that the labels also cover what the extractor nearly proposes.
const labelThreshold = 0.1

func (a *app) labelCommand() *cobra.Command {
	var extractor extractorFlags
	var opts label.Options
	cmd := &cobra.Command{
		Use:   "label PATH...",
		Short: "Build your own corpus, with one key for each candidate",
		Long: `Copy transcripts into a corpus folder and label them. Each candidate takes one key:

  k  keep: a learning that an extractor should find
  f  fine: defensible either way, so neither credited nor penalised
  n  no: garbage

t changes its type and e its gist, a adds a sentence that was not offered, u undoes
an answer and q stops. Every answer is saved at once, and the same command resumes.
The copies are whole transcripts: look for secrets before you share the corpus.`,
		Example: `  thresh label session.jsonl --corpus my-corpus --group ana
  thresh label my-corpus/learn --corpus my-corpus --extractor 'exec:python3 extract.py'
  thresh eval my-corpus`,
		Args: argCount(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			settings, err := a.settings()
			if err != nil {
				return err
			}
			settings.Learn.Threshold = new(labelThreshold)
			if opts.Learn, err = extractor.harnessOptions(settings.Learn); err != nil {
				return err
			}
			opts.Keys, opts.Screen = keys.NewReader(a.stdin, a.stdout), a.screen()
			return a.label(cmd.Context(), args, opts)
		},
	}
	extractor.register(cmd)
	flags := cmd.Flags()
	threshold := flags.Lookup("threshold")
	threshold.Usage, threshold.DefValue = "the least confidence of a candidate, 0 to 1", fmt.Sprint(labelThreshold)
	flags.StringVar(&opts.Corpus, "corpus", "thresh-corpus", "the corpus `FOLDER`")
	flags.StringVar(&opts.Name, "name", "", "the case's `NAME` in the corpus (default: the transcript's)")
	flags.StringVar(&opts.Group, "group", "", "the `AUTHOR`, by which intervals and splits go (default: the case's name)")
	flags.StringVar(&opts.Labeller, "labeller", "", "`WHO` is labelling, for the record")
	flags.BoolVar(&opts.All, "all", false, "offer every sentence, not only the extractor's candidates")
	return cmd
}

func (a *app) label(ctx context.Context, args []string, opts label.Options) error {
	paths, problems := transcriptFiles(args)
	switch {
	case len(problems) > 0:
		return errors.Join(problems...)
	case slices.Contains(paths, "-"):
		return errors.New("label reads its answers from stdin, so the transcript must be a file")
	case opts.Name != "" && len(paths) > 1:
		return fmt.Errorf("--name is for one transcript, and there are %d", len(paths))
	}
	for _, path := range paths {
		opts.SkipDone = len(paths) > 1
		outcome, err := label.Run(ctx, path, opts)
		for _, warning := range outcome.Warnings {
			a.warnf("%s", warning)
		}
		if errors.Is(err, label.ErrNoSentences) && len(paths) > 1 {
			a.warnf("%v", err)
		} else if err != nil {
			return err
		}
		if outcome.Path != "" {
			fmt.Fprintf(a.stdout, "\n%s: %d keep, %d fine, %d garbage\n", text.Printable(outcome.Path), outcome.Keep, outcome.Fine, outcome.Garbage)
			if outcome.Left > 0 {
				fmt.Fprintf(a.stdout, "%s left; the same command resumes. Until then eval takes them for garbage.\n", plural.Count(outcome.Left, "candidate"))
			}
		}
		if outcome.Stopped {
			break
		}
	}
	return nil
}
