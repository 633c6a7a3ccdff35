package main

import (
	"archive/tar"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/validate"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestImageIsTheDockerfiles(t *testing.T) {
	t.Chdir("../..")
	binary, archive := filepath.Join(t.TempDir(), "program"), filepath.Join(t.TempDir(), "image.tar")
	require.NoError(t, os.WriteFile(binary, []byte("code"), 0o600))
	require.NoError(t, writeImage(archive, binary, "arm64", "1.2.3"))

	tag, err := name.NewTag("apphook:1.2.3")
	require.NoError(t, err)
	image, err := tarball.ImageFromPath(archive, &tag)
	require.NoError(t, err)
	require.NoError(t, validate.Image(image))

	file, err := image.ConfigFile()
	require.NoError(t, err)
	assert.Equal(t, "linux/arm64", file.Platform().String())
	assert.Equal(t, v1.Config{
		User:         "65532:65532",
		ExposedPorts: map[string]struct{}{"8080/tcp": {}},
		Entrypoint:   []string{"/apphook"},
		Cmd:          []string{"serve"},
		Labels:       map[string]string{"org.opencontainers.image.version": "1.2.3"},
	}, file.Config)

	files := tar.NewReader(mutate.Extract(image))
	header, err := files.Next()
	require.NoError(t, err)
	assert.Equal(t, "apphook -rwxr-xr-x 4", fmt.Sprint(header.Name, " ", header.FileInfo().Mode(), " ", header.Size))
	_, err = files.Next()
	assert.ErrorIs(t, err, io.EOF, "the binary is all that there is")
}

func TestArchiveUnpacksToAPlugin(t *testing.T) {
	dir := t.TempDir()
	binary, archive := filepath.Join(dir, "program"), filepath.Join(dir, "program.tar.gz")
	require.NoError(t, os.WriteFile(binary, []byte("#!/bin/sh\necho $0\n"), 0o600))
	require.NoError(t, writeArchive(archive, binary))
	require.NoError(t, run(nil, "tar", "-xzf", archive, "-C", dir))
	for _, name := range []string{"apphook", "kubectl-apphook", "kubectl_complete-apphook"} {
		output, err := exec.CommandContext(t.Context(), filepath.Join(dir, name)).Output()
		require.NoError(t, err)
		assert.Equal(t, filepath.Join(dir, name)+"\n", string(output))
	}
}

// Docker's classic builder knows none of this syntax, and sets no platform argument.
func TestDockerfileNeedsNoBuildKit(t *testing.T) {
	text, err := os.ReadFile("../../Dockerfile")
	require.NoError(t, err)
	for what, pattern := range map[string]string{
		"a frontend":                     `(?m)^# *syntax *=`,
		"a flag of RUN":                  `(?m)^RUN +--`,
		"a newer flag of COPY":           `(?m)^(COPY|ADD) .*--(link|chmod|parents|exclude|checksum)`,
		"a here-document":                `(?m)^(RUN|COPY) .*<<`,
		"a platform that has no default": `--platform=\$(\w|\{\w+\})`,
	} {
		assert.NotRegexp(t, pattern, string(text), what)
	}
}

func TestInstructionsThatCannotBeFollowedAreRefused(t *testing.T) {
	for _, line := range []string{"ENV A=b", "COPY --from=build /b /b", "EXPOSE 53/udp", "CMD serve", "FROM alpine"} {
		_, err := parseDockerfile("FROM golang AS build\nFROM scratch\nCOPY --from=build /a /a\n" + line)
		assert.ErrorContains(t, err, line)
	}
}

func TestVersion(t *testing.T) {
	t.Chdir("../..")
	for given, want := range map[string]string{"": `^\d+\.\d+\.\d+`, "v1.2.3": `^1\.2\.3$`, "1.2.3-rc.1": `^1\.2\.3-rc\.1$`} {
		r := release{version: given}
		require.NoError(t, r.resolveVersion())
		assert.Regexp(t, want, r.version)
	}
	for _, given := range []string{"latest", "1.2", "1.2.3+build", "1.2.3 -X main.other=1"} {
		r := release{version: given}
		assert.ErrorContains(t, r.resolveVersion(), "must be like 1.2.3", given)
	}
}
