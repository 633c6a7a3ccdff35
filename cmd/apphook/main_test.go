package main

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

type outcome struct {
	code           int
	stdout, stderr string
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return runAs(ctx, "apphook", args, stdin, stdout, stderr)
}

func invoke(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	code := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{code, stdout.String(), stderr.String()}
}

func TestEveryCommandHasExamples(t *testing.T) {
	assert.Contains(t, invoke(t, "", "--help").stdout, "Examples:")
	for _, command := range newRootCommand().Commands() {
		if !command.Hidden {
			assert.Contains(t, command.Example, "apphook "+command.Name())
		}
	}
}

func TestVersion(t *testing.T) {
	got := invoke(t, "", "version")
	assert.Regexp(t, `^apphook \S+ go\S+ \w+/\w+\n$`, got.stdout)
	assert.Equal(t, got, invoke(t, "", "--version"))
	assert.Equal(t, got, invoke(t, "", "-v"))
	assert.Equal(t, invoke(t, "", "--help"), invoke(t, ""))
}

func TestCompletion(t *testing.T) {
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		assert.Contains(t, invoke(t, "", "completion", shell).stdout, "__complete", shell)
	}
	assert.Contains(t, invoke(t, "", "__complete", "rep").stdout, "replay\t")
	assert.Contains(t, invoke(t, "", "__complete", "replay", "--hook", "").stdout, "/expose/sync\n")
}

func TestServeRefusesBadFlags(t *testing.T) {
	for flag, want := range map[string]string{
		"--log-level=loud":     `--log-level "loud": use info, warn or error`,
		"--tls-cert-file=a":    "--tls-cert-file and --tls-key-file go together",
		"--token-file=missing": "token: open missing: no such file or directory",
		"--token-file=":        "--token-file is empty: name a file, or leave the flag out",
		"--listen=8080":        "listen tcp: address 8080: missing port in address",
	} {
		assert.Equal(t, outcome{code: 1, stderr: "apphook: " + want + "\n"}, invoke(t, "", "serve", "--listen=127.0.0.1:0", flag))
	}
}

func TestWrongArgumentsFailInOneLine(t *testing.T) {
	for line, want := range map[string]string{
		"completion bsh":                    `unknown command "bsh" for "apphook completion"`,
		"help nothing":                      `unknown command "nothing" for "apphook"`,
		"replay":                            "replay needs one file, or - for stdin",
		"replay a b":                        "replay needs one file, or - for stdin",
		"explain":                           "explain needs names, --filename or --selector",
		"explain shop -l team=a":            "explain takes only one of names, --filename and --selector",
		"explain --selector=":               "--selector is empty",
		"explain shop -o yaml":              `--output "yaml": use text or json`,
		"explain shop --timeout=5m":         "--timeout needs --wait",
		"set":                               "set needs what to set: image",
		"set env shop A=1":                  `unknown command "env" for "apphook set"`,
		"set image shop":                    "set image needs the name of one Application, and an image",
		"set image shop a --timeout=5m":     "--timeout needs --wait",
		"set image shop a --wait --dry-run": "use either --wait or --dry-run",
		"capture shop -o yaml":              `--output "yaml": use json or scenario`,
	} {
		assert.Equal(t, outcome{code: 1, stderr: "apphook: " + want + "\n"}, invoke(t, "", strings.Fields(line)...))
	}
	assert.Equal(t, invoke(t, "", "render", "--help"), invoke(t, "", "help", "render"))
	assert.Contains(t, invoke(t, "", "completion").stdout, "powershell")
}

func TestApplicationName(t *testing.T) {
	for argument, want := range map[string]string{
		"shop": "shop", "papp": "papp", "papp/shop": "shop", "Application/shop": "shop",
		"application.platform.shubforge.dev/shop": "shop",
		"deployment/shop":                         "deployment/shop",
	} {
		assert.Equal(t, want, applicationName(argument))
	}
}
