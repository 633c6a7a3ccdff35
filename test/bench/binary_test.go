package bench_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/apphook/apphook/test/cluster"
)

// Most of the hook's resident memory is its executable. One call that looks a method up by
// name, as text/template does, makes the linker keep every exported method of every type.
func TestUnusedMethodsAreNotLinked(t *testing.T) {
	binary, err := os.ReadFile(cluster.Binary(t))
	require.NoError(t, err)
	links := func(method string) bool { return bytes.Contains(binary, []byte(method)) }
	assert.True(t, links("k8s.io/api/core/v1.(*PodSpec).DeepCopyInto"))
	assert.False(t, links("k8s.io/api/core/v1.PodSpec.SwaggerDoc"), "go build -ldflags=-dumpdep marks the cause with <ReflectMethod>")
}
