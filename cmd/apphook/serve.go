package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"github.com/apphook/apphook/server"
)

// gcPercent is half of Go's default. Most of the heap is the compiled CRD, which never
// changes, and the default would set as much again aside for garbage.
const gcPercent = 50

type serveFlags struct {
	listen, logLevel             string
	certFile, keyFile, tokenFile string
	shutdownDelay                time.Duration
}

func newServeCommand() *cobra.Command {
	var flags serveFlags
	command := &cobra.Command{
		Use:   "serve",
		Short: "Answer Metacontroller's hook calls over HTTP",
		Long: fmt.Sprintf(`Serve POST /sync and /customize for Applications, POST /<controller>/sync and
/<controller>/customize for the other controllers, and GET /healthz, /readyz and
/metrics. A request may be up to %d MiB. The server needs no cluster.`, server.MaxBodyBytes>>20),
		Example: `  apphook serve
  apphook serve --listen 127.0.0.1:8443 --tls-cert-file tls.crt --tls-key-file tls.key --token-file token`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(command *cobra.Command, _ []string) error { return flags.serve(command) },
	}
	command.Flags().StringVar(&flags.listen, "listen", ":8080", "address to listen on")
	command.Flags().StringVar(&flags.logLevel, "log-level", "info", "info logs failed and changed syncs, warn the failed, error only apphook's own faults")
	command.Flags().StringVar(&flags.certFile, "tls-cert-file", "", "PEM certificate to serve HTTPS with; reloaded when it changes")
	command.Flags().StringVar(&flags.keyFile, "tls-key-file", "", "PEM key of the certificate")
	command.Flags().StringVar(&flags.tokenFile, "token-file", "", "file with the bearer token that hook calls must carry; reloaded when it changes")
	command.Flags().DurationVar(&flags.shutdownDelay, "shutdown-delay", 2*time.Second, "how long to go on serving, unready, after SIGTERM")
	completeWith(command, "log-level", "info", "warn", "error")
	return command
}

func (f *serveFlags) serve(command *cobra.Command) error {
	var level slog.Level
	if level.UnmarshalText([]byte(f.logLevel)) != nil {
		return fmt.Errorf("--log-level %q: use info, warn or error", f.logLevel)
	}
	// An unset shell variable must not turn a protection off.
	for _, name := range []string{"tls-cert-file", "tls-key-file", "token-file"} {
		if flag := command.Flag(name); flag.Changed && flag.Value.String() == "" {
			return fmt.Errorf("--%s is empty: name a file, or leave the flag out", name)
		}
	}
	options := server.Options{
		Logger:        slog.New(slog.NewJSONHandler(command.ErrOrStderr(), &slog.HandlerOptions{Level: level})),
		Version:       version(),
		ShutdownDelay: f.shutdownDelay,
	}
	if err := f.loadCredentials(&options); err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(command.Context(), "tcp", f.listen)
	if err != nil {
		return err
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(server.MemoryLimit)
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	return server.New(options).Serve(command.Context(), listener)
}

func (f *serveFlags) loadCredentials(options *server.Options) (err error) {
	if (f.certFile == "") != (f.keyFile == "") {
		return errors.New("--tls-cert-file and --tls-key-file go together")
	}
	if f.certFile != "" {
		if options.Certificate, err = server.LoadCertificate(f.certFile, f.keyFile); err != nil {
			return err
		}
	}
	if f.tokenFile != "" {
		options.Token, err = server.LoadToken(f.tokenFile)
	}
	return err
}
