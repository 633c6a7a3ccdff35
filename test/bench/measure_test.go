package bench_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/test/cluster"
	"github.com/apphook/apphook/test/fleet"
)

// measurement is what it cost to create a fleet and then to update it.
type measurement struct {
	create, update time.Duration
	// behind is how long the driver stayed busy after a phase had ended, at most.
	behind time.Duration
	// cpu is in milliseconds for each Application, by process.
	cpu                map[string]float64
	hookMiB, driverMiB float64
	// These are means over the Applications, during the update.
	syncs, childWrites, statusWrites float64
	writesAtRest                     int
}

func (m measurement) seconds() float64 { return (m.create + m.update).Seconds() }

func measure(tb testing.TB, e *cluster.Env, apps *fleet.Fleet) measurement {
	tb.Helper()
	all, size := e.In(""), float64(len(apps.Members))
	apps.WarmUp()
	drain(tb, e)
	m := measurement{cpu: cpuByProcess(tb, e)}
	phase := func(begin func(string), image string) time.Duration {
		start := time.Now()
		begin(image)
		apps.Await(image)
		took := time.Since(start)
		m.behind = max(m.behind, drain(tb, e))
		return took
	}

	m.create = phase(apps.Create, "shop:1")
	calls, writes := len(all.Calls()), len(all.Writes())
	m.update = phase(apps.Update, "shop:2")
	for name, seconds := range cpuByProcess(tb, e) {
		m.cpu[name] = (seconds - m.cpu[name]) * 1000 / size
	}
	if !e.Hook.Running() {
		return m
	}

	m.syncs = float64(len(syncedNames(all.Calls()[calls:]))) / size
	written := all.Writes()[writes:]
	toStatus := byResource(written)["applications/status"]
	m.statusWrites, m.childWrites = float64(toStatus)/size, float64(len(written)-toStatus)/size
	m.writesAtRest = resync(tb, all, apps)
	m.hookMiB, m.driverMiB = peakMiB(tb, e.Hook), peakMiB(tb, e.Metacontroller)
	return m
}

func byResource(writes []cluster.Call) map[string]int {
	counts := map[string]int{}
	for _, write := range writes {
		counts[write.Resource]++
	}
	return counts
}

// resync has every Application synced again, and counts the writes.
func resync(tb testing.TB, all *cluster.Env, apps *fleet.Fleet) int {
	tb.Helper()
	calls, writes := len(all.Calls()), len(all.Writes())
	apps.Each(func(m fleet.Member) {
		cluster.Patch[v1alpha1.Application](m.Env, m.Name, "metadata: {annotations: {resync: now}}")
	})
	all.Eventually(func(c *assert.CollectT) {
		// A timer may sync the warm-up Application too, so counting names would not do.
		synced := syncedNames(all.Calls()[calls:])
		for _, member := range apps.Members {
			_, found := slices.BinarySearch(synced, member.Name)
			assert.True(c, found, "%s is not synced", member.Name)
		}
	})
	drain(tb, all)
	return len(all.Writes()) - writes
}

// syncedNames has an Application's name for each sync, since each ends with a read of it.
func syncedNames(calls []cluster.Call) (names []string) {
	for _, call := range calls {
		if call.Driver && call.Verb == "get" && call.Resource == "applications" {
			names = append(names, call.Name)
		}
	}
	slices.Sort(names)
	return names
}

// drain waits until the driver and the hook idle, so that queued work counts for its own phase.
// It returns how long they were busy, to the second.
func drain(tb testing.TB, e *cluster.Env) time.Duration {
	tb.Helper()
	const window, idleSeconds = time.Second, 0.05
	start := time.Now()
	for before := -1.0; ; time.Sleep(window) {
		cpu := cpuByProcess(tb, e)
		now := cpu["hook"] + cpu["metacontroller"]
		if now-before < idleSeconds {
			return time.Since(start) - window
		}
		before = now
	}
}

func cpuByProcess(tb testing.TB, e *cluster.Env) map[string]float64 {
	tb.Helper()
	seconds := map[string]float64{}
	for _, process := range e.Processes() {
		seconds[process.Name()] = cpuSeconds(tb, process)
	}
	return seconds
}
