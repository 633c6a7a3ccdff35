package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
)

// writeArchive packs a binary with the names by which kubectl finds it as a plugin.
func writeArchive(path, binary string) error {
	program, err := os.ReadFile(binary)
	if err != nil {
		return err
	}
	var archive bytes.Buffer
	compressed := gzip.NewWriter(&archive)
	files := tar.NewWriter(compressed)
	if err := files.WriteHeader(&tar.Header{Name: "apphook", Mode: 0o755, Size: int64(len(program))}); err != nil {
		return err
	}
	_, err = files.Write(program)
	for _, name := range []string{"kubectl-apphook", "kubectl_complete-apphook"} {
		err = errors.Join(err, files.WriteHeader(&tar.Header{Typeflag: tar.TypeSymlink, Name: name, Linkname: "apphook", Mode: 0o777}))
	}
	if err := errors.Join(err, files.Close(), compressed.Close()); err != nil {
		return err
	}
	return os.WriteFile(path, archive.Bytes(), 0o644)
}
