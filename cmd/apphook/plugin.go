package main

import (
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// kubectl looks on PATH for these names of the binary, to run `kubectl apphook` and to complete it.
const (
	pluginProgram     = "kubectl-apphook"
	completionProgram = "kubectl_complete-apphook"
)

// setCommandLine gives the root its arguments, and adapts it to the name that the binary was run by.
func setCommandLine(root *cobra.Command, program string, args []string) {
	switch strings.TrimSuffix(filepath.Base(program), ".exe") {
	case pluginProgram:
		becomePlugin(root)
	case completionProgram:
		becomePlugin(root)
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
	}
	root.SetArgs(args)
}

func becomePlugin(root *cobra.Command) {
	root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl " + root.Name()}
	// kubectl's own script completes its plugins.
	root.CompletionOptions.DisableDefaultCmd = true
	root.Example = strings.TrimSuffix(root.Example, completionExample)
	respellHelp(root, respeller(root))
}

func respellHelp(command *cobra.Command, respell func(string) string) {
	command.Long, command.Example = respell(command.Long), respell(command.Example)
	command.Flags().VisitAll(func(flag *pflag.Flag) { flag.Usage = respell(flag.Usage) })
	for _, inner := range command.Commands() {
		respellHelp(inner, respell)
	}
}

// respeller returns a function that makes a text name commands as the user runs them. It works on
// finished text because most advice comes from the status, and the hook cannot know who will read that.
func respeller(command *cobra.Command) func(string) string {
	root := command.Root()
	if root.DisplayName() == root.Name() {
		return func(text string) string { return text }
	}
	var verbs []string
	for _, verb := range root.Commands() {
		verbs = append(verbs, verb.Name())
	}
	mention := regexp.MustCompile("(^|[\\s`(\"])(?:kubectl )?" + root.Name() + " (" + strings.Join(verbs, "|") + `)\b`)
	return func(text string) string { return mention.ReplaceAllString(text, "${1}"+root.DisplayName()+" $2") }
}

// adviceTo is for whole lines of apphook's own words, and never for manifests, JSON or logs.
func adviceTo(command *cobra.Command, out io.Writer) io.Writer {
	return adviceWriter{out, respeller(command)}
}

type adviceWriter struct {
	out     io.Writer
	respell func(string) string
}

func (w adviceWriter) Write(text []byte) (int, error) {
	if _, err := io.WriteString(w.out, w.respell(string(text))); err != nil {
		return 0, err
	}
	return len(text), nil
}
