// Package podlog reads a container's log over any number of connections, and
// neither repeats a line nor skips one when a connection breaks.
package podlog

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/internal/kube"
)

// ErrWrite marks an error of a reader's output, which no new connection will mend.
var ErrWrite = errors.New("cannot write the output")

// Reader remembers how far a log has been read. It goes by the kubelet's timestamps.
type Reader struct {
	Cluster   *kube.Cluster
	Pod       *corev1.Pod
	Container string
	// Out gets one line in each write.
	Out io.Writer
	// TailLines and SinceSeconds say where to begin.
	TailLines, SinceSeconds *int64

	// newest is the latest timestamp so far, and written counts the lines that have it.
	newest  time.Time
	written int
	// unfinished is a last line without a newline, of which there may be more.
	unfinished []byte
}

// Follow writes new lines until the container ends or the connection does. The two
// look the same, so call [Reader.Read] once the Pod's status says that it has ended.
func (r *Reader) Follow(ctx context.Context) error {
	return r.read(ctx, corev1.PodLogOptions{Follow: true})
}

// Read writes the new lines that the log has now.
func (r *Reader) Read(ctx context.Context) error {
	return r.read(ctx, corev1.PodLogOptions{})
}

// ReadPrevious is [Reader.Read] for the run before the container's last restart.
func (r *Reader) ReadPrevious(ctx context.Context) error {
	return r.read(ctx, corev1.PodLogOptions{Previous: true})
}

// Flush writes a last line that has no newline, when no more of it is to come.
func (r *Reader) Flush() error {
	line := r.unfinished
	if r.unfinished = nil; line == nil {
		return nil
	}
	at, text, _ := parse(line)
	return r.write(at, text)
}

func (r *Reader) read(ctx context.Context, options corev1.PodLogOptions) error {
	options.Container, options.Timestamps = r.Container, true
	if r.newest.IsZero() {
		options.TailLines, options.SinceSeconds = r.TailLines, r.SinceSeconds
	} else {
		// The API cuts this to whole seconds, so some lines come again.
		options.SinceTime = &metav1.Time{Time: r.newest}
	}
	stream, err := r.Cluster.Log(ctx, r.Pod, &options)
	if err != nil {
		return err
	}
	defer stream.Close()

	from, repeats := r.newest, r.written
	for lines := bufio.NewReader(stream); ; {
		line, err := lines.ReadBytes('\n')
		at, text, hasTimestamp := parse(line)
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return err
		case len(line) == 0:
			return nil
		case !hasTimestamp:
			// The kubelet has sent its status code by the time it fails, and puts the error in the body.
			return fmt.Errorf("the kubelet says: %.200s", bytes.TrimSpace(line))
		case at.Before(from):
		case at.Equal(from) && repeats > 0:
			repeats--
		case err != nil:
			r.unfinished = line
		default:
			r.unfinished = nil
			if err := r.write(at, text); err != nil {
				return err
			}
		}
	}
}

func (r *Reader) write(at time.Time, text []byte) error {
	if at.After(r.newest) {
		r.newest, r.written = at, 0
	}
	if at.Equal(r.newest) {
		r.written++
	}
	if _, err := r.Out.Write(text); err != nil {
		return fmt.Errorf("%w: %w", ErrWrite, err)
	}
	return nil
}

func parse(line []byte) (at time.Time, text []byte, hasTimestamp bool) {
	timestamp, text, _ := bytes.Cut(line, []byte(" "))
	at, err := time.Parse(time.RFC3339Nano, string(timestamp))
	return at, text, err == nil
}
