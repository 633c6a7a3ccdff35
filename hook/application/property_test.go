package application_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/route"
	"github.com/apphook/apphook/hook/internal/scenario"
	"github.com/apphook/apphook/metacontroller"
	"github.com/apphook/apphook/test/specs"
)

// newWorldForAnySpec says nothing about the configuration that the specs read, so none is missing.
func newWorldForAnySpec(tb testing.TB) *world {
	tb.Helper()
	w := newWorld(tb, web)
	w.unsent = []string{"ConfigMap.v1", "Secret.v1"}
	return w
}

// TestAnyHistoryConverges throws specs, failures and replayed requests at an
// Application, and then lets it recover.
func TestAnyHistoryConverges(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		w := newWorldForAnySpec(t)
		w.settings = []string{"", "{gateway: {name: public}, istio: true}"}[seed%2]
		w.sync()
		events := []func(){
			func() { w.replace(specs.Random(t, random)) },
			func() { w.app.Status = v1alpha1.ApplicationStatus{} }, // a stale parent
			func() { w.addPod(crashed) },
			func() { delete(w.children, "Service/shop") },
			w.finishRollout, w.finishRollout, w.surge, w.missDeadline,
		}
		for range 12 {
			events[random.IntN(len(events))]()
			first, second := w.ask(), w.ask()
			require.Equal(t, string(w.encode(first)), string(w.encode(second)), "seed %d: equal requests, different answers", seed)
			requireOnePhase(t, first)
			if meta.IsStatusConditionTrue(first.Status.Conditions, v1alpha1.ConditionReady) {
				assertRuns(t, w)
			}
			w.sync()
		}

		last := specs.Random(t, random)
		last.Autoscaling = nil
		// It takes three releases for the inline files of all earlier ones to go.
		for _, last.Image = range []string{"shop:a", "shop:b", "shop:final"} {
			w.replace(last)
			w.converge()
		}
		// What was kept for a rollback goes once the release has come through its probation.
		w.now = w.now.Add(24 * time.Hour)
		w.converge()
		settled := string(w.body())
		assert.False(t, w.ask().Outcome.Changed)
		w.sync()
		assert.Equal(t, settled, string(w.body()), "seed %d: no fixed point", seed)

		fresh := newWorldForAnySpec(t)
		fresh.settings = w.settings
		fresh.replace(last)
		assert.Equal(t, fresh.childrenWithoutState(), w.childrenWithoutState(), "seed %d", seed)
	}
}

// assertRuns checks, by other means than the hook's, that the spec is what runs.
func assertRuns(t *testing.T, w *world) {
	t.Helper()
	fresh := newWorldForAnySpec(t)
	fresh.settings = w.settings
	fresh.replace(w.app.Spec)
	fresh.sync()
	live := w.deployment()
	assert.Equal(t, fresh.deployment().Spec.Template, live.Spec.Template)
	assert.Equal(t, portsOf(fresh.children), portsOf(w.children))
	assert.Equal(t, live.Status.Replicas, live.Status.UpdatedReplicas)
	assert.Positive(t, live.Status.AvailableReplicas)
}

func (w *world) childrenWithoutState() string {
	children := w.ask().Children
	delete(children[0].GetAnnotations(), releasesAnnotation)
	return string(w.encode(children))
}

func TestStandingStillKeepsEveryChild(t *testing.T) {
	for _, platform := range []string{"domain: example.com", "gateway: {name: public}\nistio: true"} {
		for reason, stop := range map[string]func(*world){
			v1alpha1.ReasonInvalidSpec:         func(w *world) { w.replace(v1alpha1.ApplicationSpec{}) },
			v1alpha1.ReasonNamespaceNotWatched: func(w *world) { w.settings += "\nwatchNamespaces: [other]"; w.edit("image: shop:3") },
		} {
			w := newWorldForAnySpec(t)
			w.settings = platform
			w.replace(specs.Variant(t, 1))
			w.converge()
			before := string(w.encode(w.children))

			stop(w)
			assert.Equal(t, reason, w.sync().Outcome.Reason)
			assert.Equal(t, before, string(w.encode(w.children)))
		}
	}
}

// Dynamic apply copies each child into one of its own annotations.
func TestTheLargestSpecFitsInAnnotations(t *testing.T) {
	const annotationLimit = 256 << 10
	argument := func(character string) func(*v1alpha1.ApplicationSpec, int) {
		return func(spec *v1alpha1.ApplicationSpec, _ int) {
			spec.Args = append(spec.Args, strings.Repeat(character, 256))
		}
	}
	for filler, grow := range map[string]func(*v1alpha1.ApplicationSpec, int){
		"quotes": argument(`"`), "backslashes": argument(`\`), "HTML": argument("<"),
		"small files": func(spec *v1alpha1.ApplicationSpec, i int) {
			if i%20 == 0 {
				spec.InitContainers = append(spec.InitContainers, v1alpha1.InitContainer{Name: fmt.Sprint("c", i), Container: v1alpha1.Container{Image: "i"}})
			}
			last := &spec.InitContainers[len(spec.InitContainers)-1]
			last.Mounts = append(last.Mounts, v1alpha1.Mount{MountPath: fmt.Sprint("/", i), MountSource: v1alpha1.MountSource{Files: map[string]string{"a": fmt.Sprint(i)}}})
			spec.Args = append(spec.Args, strings.Repeat(`"`, 50))
		},
	} {
		spec := func(count int) v1alpha1.ApplicationSpec {
			spec := specs.Variant(t, 0)
			for i := range count {
				grow(&spec, i)
			}
			return spec
		}
		w := newWorldForAnySpec(t)
		w.app.Name = strings.Repeat("a", 63)
		count := sort.Search(200, func(count int) bool {
			w.replace(spec(count + 1))
			return len(application.Validate(w.app)) > 0
		})
		require.Greater(t, count, 10)
		w.replace(spec(count))
		w.converge()
		w.edit("image: shop:3")

		for _, child := range w.ask().Children {
			size := len(asDynamicApplyRecords(t, child))
			for key, value := range child.GetAnnotations() {
				size += len(key) + len(value)
			}
			assert.Less(t, size, annotationLimit, "%s filled with %s", nameOf(child), filler)
		}
	}
}

func asDynamicApplyRecords(t *testing.T, child metacontroller.Object) []byte {
	t.Helper()
	encoded, err := json.Marshal(child)
	require.NoError(t, err)
	return encoded
}

func FuzzSync(f *testing.F) {
	fixtures, err := filepath.Glob("../../test/fixtures/*.json")
	require.NoError(f, err)
	require.NotEmpty(f, fixtures)
	for _, fixture := range fixtures {
		body, err := os.ReadFile(fixture)
		require.NoError(f, err)
		f.Add(body)
	}
	w := newWorldForAnySpec(f)
	w.replace(specs.Variant(f, 1))
	w.converge()
	f.Add(w.body())

	f.Fuzz(func(t *testing.T, body []byte) {
		var request application.Request
		if metacontroller.Decode(body, &request) != nil {
			return
		}
		response, err := application.Sync(&request, scenario.Now)
		if err != nil {
			return
		}
		requireOnePhase(t, response)
		if request.Children.Deployments.Get(request.Parent.Name) != nil {
			assert.Contains(t, byName(response.Children), "Deployment/"+request.Parent.Name)
		}
	})
}

// FuzzAnnotations covers what the hook parses out of a Deployment's annotations.
func FuzzAnnotations(f *testing.F) {
	f.Add(`{"current":{"spec":{"image":"a","routes":[{}]}},"lastReady":{"spec":{"image":"b"}}}`, `{"spec":{"ports":[null]}}`)
	f.Add(`{"failed":{},"lastReady":null}`, `[]`)
	f.Add(`{"current":{"spec":{"image":"shop:1","resources":{}},"defaults":{"version":-1,"floor":"x","profile":"a","given":["","a.b","resources.limits.cpu"]}}}`, `{}`)
	f.Fuzz(func(t *testing.T, state, lastApplied string) {
		w := newWorld(t, "{image: 'shop:1', rollout: {autoRollback: true}, envFrom: [{configMapRef: {name: flags}}]}")
		w.unsent = []string{"ConfigMap.v1"}
		w.converge()
		w.deployment().Annotations[releasesAnnotation] = state
		w.deployment().Annotations[metacontroller.LastAppliedAnnotation] = lastApplied
		w.missDeadline()
		assert.Contains(t, byName(w.ask().Children), "Deployment/shop")
		w.unsent = nil
		assert.Contains(t, byName(w.ask().Children), "Deployment/shop")
	})
}

// FuzzAdoptionMarks covers what an adoption or a restore leaves on the children. Whatever
// it says, no child may be dropped, and the spec's own Pods and selector must come back.
func FuzzAdoptionMarks(f *testing.F) {
	f.Add("adopting", scenario.Now.Format(time.RFC3339), "true", "")
	f.Add("adopting-while-paused", "9999-12-31T23:59:59Z", "", "")
	f.Add("adoptingreordering-1", "yesterday", "false", "old")
	f.Add("", "0000-01-01T00:00:00+23:59", "true", "http")
	f.Fuzz(func(t *testing.T, specHash, restored, unnamedPort, portName string) {
		if !utf8.ValidString(specHash + restored + unnamedPort + portName) {
			return
		}
		w := running(t, "{image: 'shop:1', replicas: 2, port: {containerPort: 80}, routes: [{host: shop.example.com}]}")
		before, template := slices.Sorted(maps.Keys(w.children)), w.deployment().Spec.Template
		for _, child := range w.children {
			maps.Copy(child.GetAnnotations(), map[string]string{
				v1alpha1.Group + "/spec-hash": specHash, v1alpha1.RestoredAnnotation: restored, v1alpha1.Group + "/unnamed-port": unnamedPort,
			})
		}
		service := all[*corev1.Service](w.children)[0]
		selector := service.Spec.Selector
		service.Spec.Selector, service.Spec.Ports[0].Name = map[string]string{"app": "shop"}, portName
		w.surge()
		for range 4 {
			requireOnePhase(t, w.sync())
			assert.Equal(t, before, slices.Sorted(maps.Keys(w.children)))
			assert.Equal(t, template, w.deployment().Spec.Template)
			w.finishRollout()
		}
		assert.Equal(t, selector, all[*corev1.Service](w.children)[0].Spec.Selector)
	})
}

// FuzzCommands covers what the commands write on an Application, and the annotations on its
// children, at a canary's step that waits for approval.
func FuzzCommands(f *testing.F) {
	const pinned = `"release":{"spec":{"image":"a","port":{"containerPort":80},"routes":[{}]},"defaults":{"version":-1,"floor":"x","profile":"a","given":["","a.b","env[","resources"]}}`
	f.Add("ATTEMPT/1", "", "", "", "", "")
	f.Add("ATTEMPT/full", "ATTEMPT", "ATTEMPT", "", "3/20", "1")
	f.Add("ATTEMPT/-1", "/", "", `{"from":"SPEC","revision":-1,`+pinned+`}`, "/", "-1")
	f.Add("ATTEMPT/99999999999999999999", "", "", `{"from":"SPEC","release":{"spec":{"image":"a","workers":[{"name":"a"}],"migration":{}},"files":[""]}}`, "", "x")
	f.Add("", "", "", "null", "", "")
	f.Add("", "", "", "[", "", "")

	start := running(f, "{image: 'shop:1', port: {containerPort: 80}, rollout: {autoRollback: true, canary: {steps: [{weight: 20, manual: true}, {manual: true}]}}}")
	start.edit("image: shop:2")
	start.playHealthy()
	require.Equal(f, v1alpha1.ReasonAwaitingPromotion, start.condition(v1alpha1.ConditionReady).Reason)
	fill := strings.NewReplacer("ATTEMPT", start.app.Status.Release.Attempt, "SPEC", release.NewRollback(start.app, 0, release.Release{}).From).Replace

	f.Fuzz(func(t *testing.T, promote, abort, retry, rollback, traffic, rollout string) {
		if !utf8.ValidString(strings.Join([]string{promote, abort, retry, rollback, traffic, rollout}, " ")) {
			return
		}
		w := start.clone(t)
		w.app.Annotations = map[string]string{
			v1alpha1.PromoteAnnotation: fill(promote), v1alpha1.AbortAnnotation: fill(abort),
			v1alpha1.RetryAnnotation: fill(retry), v1alpha1.RollbackAnnotation: fill(rollback),
		}
		w.children["Service/shop"].GetAnnotations()[route.TrafficAnnotation] = traffic
		w.deployment().Annotations[release.RolloutAnnotation] = rollout
		w.playHealthy()

		requireOnePhase(t, w.ask())
		require.Contains(t, w.children, "Deployment/shop")
		if !strings.Contains(w.app.Annotations[v1alpha1.PromoteAnnotation], fill("ATTEMPT/")) && rollback == "" {
			assert.Equal(t, "shop:1", w.deployment().Spec.Template.Spec.Containers[0].Image, "released without approval")
		}
	})
}

// FuzzJournal covers the entries of the journal, which anybody may write who can write a ConfigMap.
func FuzzJournal(f *testing.F) {
	const spec = `{"image":"a","migration":{},"workers":[{"name":"a"},{"name":"a"},{"name":""}],"schedules":[{}],"port":{},"routes":[{}],` +
		`"mounts":[{}],"sidecars":[{"ports":[{}]}],"rollout":{"autoRollback":true,"progressDeadlineSeconds":-1}}`
	const stored = `{"spec":` + spec + `,"files":[""],"config":{"":""}}`
	f.Add(`{"number":9,"attempt":{}}`)
	f.Add(`{"number":9,"state":{},"attempt":{"process":"migrate","withdrawn":true},"done":[""]}`)
	f.Add(`{"number":9223372036854775807,"rollout":-1}`)
	f.Add(`{"number":9,"state":{"current":` + stored + `,"failed":{},"untimedSince":"2020-01-01T00:00:00Z","lastReady":` + stored + `}}`)
	f.Add(`{"number":9,"state":{"current":{"spec":{"image":"a"}},"lastReady":` + stored + `,"probation":{"fallback":` + stored + `}}}`)
	const pinned = `{"spec":{"image":"shop:2","migration":{}},"defaults":{"version":9,"plainPort":true,"floor":"x","profile":"a","given":["","a.b","rollout.canary"]}}`
	f.Add(`{"number":9,"state":{"current":` + pinned + `},"upcoming":` + pinned + `}`)
	for _, stage := range []release.Stage{release.Isolating, release.Serving, release.Promoted, release.Draining, release.Restoring, ""} {
		f.Add(`{"number":9,"state":{"current":` + pinned + `},"passed":[""],"aborted":[{}],"trial":{"id":"a","step":-1,"arrived":{},"checking":{}},` +
			`"canary":{"trial":"a","stage":"` + string(stage) + `","weight":101,"sizedFor":-1,"release":` + stored + `}}`)
	}
	var starts []*world
	for _, steps := range []string{"migration: {}", "rollout: {canary: {steps: [{weight: 20, check: {}}, {manual: true}]}}"} {
		w := running(f, "{image: 'shop:1', port: {containerPort: 80}, rollout: {autoRollback: true}}")
		w.edit("{image: 'shop:2', " + steps + "}")
		starts = append(starts, w)
	}
	// An entry of a real trial has the digests that random text would never hit.
	trying := starts[1].clone(f)
	trying.playHealthy()
	recorded := all[*corev1.ConfigMap](trying.children)[0].Data[release.EntryKey]
	for _, step := range []string{"0", "-1", "2"} {
		f.Add(strings.Replace(recorded, `"trial":{`, `"trial":{"step":`+step+",", 1))
	}

	f.Fuzz(func(t *testing.T, entry string) {
		if !utf8.ValidString(entry) {
			return
		}
		for _, start := range starts {
			w := start.clone(t)
			w.children["ConfigMap/forged"] = &corev1.ConfigMap{
				TypeMeta:   kind.ConfigMap.TypeMeta(),
				ObjectMeta: metav1.ObjectMeta{Name: "forged", Labels: map[string]string{release.EntryLabel: "9"}},
				Data:       map[string]string{release.EntryKey: entry},
			}
			w.missDeadline()
			for range 4 {
				requireOnePhase(t, w.sync())
				assert.Contains(t, w.children, "Deployment/shop")
			}
		}
	})
}
