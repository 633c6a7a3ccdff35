// Command release builds the binaries, the images and the chart into one folder.
// Run it from the repository's root. It needs helm, and no Docker engine.
package main

import (
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
	"sigs.k8s.io/yaml"
)

const chart = "charts/apphook"

type release struct {
	version, out, helm string
	files              []string
}

func main() {
	log.SetFlags(0)
	var r release
	flag.StringVar(&r.version, "version", "", "semantic version (default the chart's appVersion)")
	flag.StringVar(&r.out, "out", "dist", "folder to write to")
	flag.StringVar(&r.helm, "helm", findHelm(), "the helm program")
	platforms := flag.String("platforms", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64", "what to build for")
	flag.Parse()
	if err := r.build(strings.Split(*platforms, ",")); err != nil {
		log.Fatal("release: ", err)
	}
}

// findHelm prefers the one that the tests have installed.
func findHelm() string {
	if path, err := exec.LookPath(".tools/cluster/bin/helm"); err == nil {
		return path
	}
	return "helm"
}

func (r *release) build(platforms []string) error {
	if err := r.resolveVersion(); err != nil {
		return err
	}
	// The chart goes first, so that a missing helm shows before minutes of compiling.
	if err := run(nil, r.helm, "package", chart, "--destination", r.out, "--version", r.version, "--app-version", r.version); err != nil {
		return err
	}
	r.add("apphook-%s.tgz", r.version)
	for _, platform := range platforms {
		if err := r.buildFor(platform); err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
	}
	return r.writeChecksums()
}

func (r *release) resolveVersion() error {
	if r.version == "" {
		text, err := os.ReadFile(filepath.Join(chart, "Chart.yaml"))
		if err != nil {
			return err
		}
		var metadata struct {
			AppVersion string `json:"appVersion"`
		}
		if err := yaml.Unmarshal(text, &metadata); err != nil {
			return err
		}
		r.version = metadata.AppVersion
	}
	r.version = strings.TrimPrefix(r.version, "v")
	// The version is the image's tag too, which can hold no plus sign.
	if parsed, err := version.ParseSemantic(r.version); err != nil || parsed.BuildMetadata() != "" {
		return fmt.Errorf("version %q: must be like 1.2.3 or 1.2.3-rc.1", r.version)
	}
	return nil
}

func (r *release) buildFor(platform string) error {
	goos, goarch, _ := strings.Cut(platform, "/")
	binary := r.add("apphook_%s_%s_%s", r.version, goos, goarch)
	log.Print(binary)
	err := run([]string{"CGO_ENABLED=0", "GOOS=" + goos, "GOARCH=" + goarch},
		"go", "build", "-trimpath", "-ldflags=-s -w -X main.releaseVersion="+r.version, "-o", binary, "./cmd/apphook")
	if err == nil {
		err = writeArchive(r.add("%s.tar.gz", filepath.Base(binary)), binary)
	}
	if err != nil || goos != "linux" {
		return err
	}
	archive := r.add("apphook_%s_image_%s.tar", r.version, goarch)
	log.Print(archive)
	return writeImage(archive, binary, goarch, r.version)
}

// add lists a file as part of the release, and returns its path.
func (r *release) add(format string, args ...any) string {
	name := fmt.Sprintf(format, args...)
	r.files = append(r.files, name)
	return filepath.Join(r.out, name)
}

func (r *release) writeChecksums() error {
	var sums []byte
	for _, name := range r.files {
		data, err := os.ReadFile(filepath.Join(r.out, name))
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
	}
	return os.WriteFile(filepath.Join(r.out, "SHA256SUMS"), sums, 0o644)
}

func run(env []string, program string, args ...string) error {
	command := exec.CommandContext(context.Background(), program, args...)
	command.Env, command.Stdout, command.Stderr = append(os.Environ(), env...), os.Stdout, os.Stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return nil
}
