package application_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/metacontroller"
)

// BenchmarkSyncByPods shows that time and memory grow with the request and no faster.
func BenchmarkSyncByPods(b *testing.B) {
	for _, pods := range []int{1, 100, 1000} {
		b.Run(fmt.Sprint("pods=", pods), func(b *testing.B) {
			w := newWorld(b, web)
			w.edit(fmt.Sprint("replicas: ", pods))
			w.sync()
			for range pods {
				w.addPod(crashed)
			}
			benchmarkSync(b, w)
		})
	}
}

// BenchmarkSyncValidation shows what a settled Application saves by not being validated again.
func BenchmarkSyncValidation(b *testing.B) {
	w := running(b, web)
	b.Run("settled", func(b *testing.B) { benchmarkSync(b, w) })
	w.edit("replicas: 2")
	b.Run("edited", func(b *testing.B) { benchmarkSync(b, w) })
}

// BenchmarkSyncProfile shows what a profile adds to the sync of a settled Application.
// Every case has the same Pods, because a larger template costs time wherever it comes from.
func BenchmarkSyncProfile(b *testing.B) {
	const fields = "{resources: {requests: {cpu: 100m}}, env: [{name: REGION, value: north}]}"
	for _, c := range []struct{ name, written, platform string }{
		{"none", fields, "{}"},
		{"unmatched", fields, "profiles: [{name: prod, namespaces: [other], defaults: " + fields + "}]"},
		{"one", "{}", "profiles: [{name: prod, namespaces: ['*'], defaults: " + fields + "}]"},
	} {
		w := newWorld(b, web)
		w.edit(c.written)
		w.settings = c.platform
		w.converge()
		b.Run(c.name, func(b *testing.B) { benchmarkSync(b, w) })
	}
}

func benchmarkSync(b *testing.B, w *world) {
	b.Helper()
	body := w.body()
	b.SetBytes(int64(len(body)))
	b.ReportAllocs()
	for b.Loop() {
		var request application.Request
		require.NoError(b, metacontroller.Decode(body, &request))
		response, err := application.Sync(&request, w.now)
		require.NoError(b, err)
		w.encode(response)
	}
}
