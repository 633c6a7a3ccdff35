package history_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/internal/history"
	"github.com/apphook/apphook/metacontroller"
)

const isReady = `status: {observedGeneration: 1, conditions: [{type: Ready, status: "True"}]}`

func toJSON(t *testing.T, text string) []byte {
	t.Helper()
	encoded, err := yaml.YAMLToJSON([]byte(text))
	require.NoError(t, err)
	return encoded
}

// newHistory takes the fields of shop, its ConfigMaps, and the state on each ReplicaSet,
// all as YAML. A state may begin with the ReplicaSet's numbers, as in "1,3 ".
func newHistory(t *testing.T, shop, configMaps string, states ...string) *history.History {
	t.Helper()
	request := &application.Request{}
	require.NoError(t, metacontroller.Decode(toJSON(t, `{
  parent: {apiVersion: platform.shubforge.dev/v1alpha1, kind: Application, metadata: {name: shop, generation: 1}, `+shop+`},
  children: {Deployment.apps/v1: {shop: {metadata: {name: shop}}}, ConfigMap.v1: {`+configMaps+`}}}`), request))
	var replicaSets []*appsv1.ReplicaSet
	for i, state := range states {
		numbers := fmt.Sprint(i + 1)
		if state[0] != '{' {
			numbers, state, _ = strings.Cut(state, " ")
		}
		last := strings.LastIndex(numbers, ",")
		replicaSets = append(replicaSets, replicaSet(i, numbers[last+1:], numbers[:max(last, 0)], string(toJSON(t, state))))
	}
	past, err := history.New(request, replicaSets, false)
	require.NoError(t, err)
	return past
}

func replicaSet(day int, number, formerNumbers, state string) *appsv1.ReplicaSet {
	return &appsv1.ReplicaSet{ObjectMeta: metav1.ObjectMeta{
		CreationTimestamp: metav1.NewTime(time.Date(2030, 1, 1+day, 0, 0, 0, 0, time.UTC)),
		Annotations: map[string]string{
			"deployment.kubernetes.io/revision":         number,
			"deployment.kubernetes.io/revision-history": formerNumbers,
			"platform.shubforge.dev/releases":           state,
		},
	}}
}

// state returns the stored state of a release with an image and more fields.
func state(image string, fields ...string) string {
	return "{current: {spec: {image: " + image + "}}, " + strings.Join(fields, ", ") + "}"
}

func lastReady(image string) string {
	return "lastReady: {spec: {image: " + image + "}}"
}

func TestOutcomesAndTheReleaseToGoBackTo(t *testing.T) {
	for name, test := range map[string]struct {
		states         []string
		outcomes, back string
	}{
		"a first release": {[]string{state("c")}, "Running", "none"},
		"only its successor knows that it was ready": {
			[]string{state("b"), state("c", lastReady("b"))}, "Succeeded Running", "1",
		},
		"its successor would go back further": {
			[]string{state("a"), state("b", lastReady("a")), state("c", lastReady("a"))}, "Succeeded NeverReady Running", "1",
		},
		"its successor had nothing to go back to": {[]string{state("b"), state("c")}, "NeverReady Running", "none"},
		"its successor has forgotten": {
			[]string{state("a"), state("b", lastReady("a")), state("c", "proven: true")}, "Succeeded Replaced Running", "2 perhaps",
		},
		"it crash-looped after it was ready": {
			[]string{state("a"), state("b", lastReady("a"), "proven: true, crashLooped: true"), state("c", lastReady("a"))}, "Succeeded Failed Running", "1",
		},
		"autoRollback undid it": {
			[]string{"2 " + state("b", lastReady("a")), "1,3 " + state("a", lastReady("a"), "failed: {reason: OOMKilled}"), "4 " + state("c", lastReady("a"))},
			"Failed Succeeded Running", "3",
		},
		"somebody went back from it": {
			[]string{"2 " + state("b", "proven: true"), "1,3 " + state("c", lastReady("c"))}, "RolledBack Running", "none",
		},
		"its successor came back later, and overwrote what it knew": {
			[]string{state("a"), "3 " + state("b", lastReady("c")), "2,4 " + state("c", lastReady("b"))}, "Replaced Succeeded Running", "3",
		},
		"it has the present spec at another size": {
			[]string{state("b"), "{current: {spec: {image: c, replicas: 4}}, " + lastReady("b") + "}", state("c", lastReady("c"))}, "Succeeded Succeeded Running", "1",
		},
		"its spec was rolled back with other data": {
			[]string{"2 " + state("b", "proven: true"), "3 " + state("b", lastReady("b")), "1,4 " + state("c", lastReady("c"))}, "Succeeded RolledBack Running", "none",
		},
		"somebody else edited the template": {[]string{state("b"), state("b"), state("c", "proven: true")}, "Replaced Replaced Running", "2 perhaps"},
		"its state cannot be read":          {[]string{"{current: 7}", state("c")}, "Replaced Running", "none"},
	} {
		t.Run(name, func(t *testing.T) {
			past := newHistory(t, "spec: {image: c}, "+isReady, "", test.states...)
			var outcomes []string
			for _, entry := range past.Entries() {
				outcomes = append(outcomes, string(entry.Outcome))
			}
			back := "none"
			if entry, isCertain := past.LastReady(); isCertain {
				back = fmt.Sprint(entry.Number)
			} else if entry != nil {
				back = fmt.Sprint(entry.Number, " perhaps")
			}
			assert.Equal(t, []string{test.outcomes, test.back}, []string{strings.Join(outcomes, " "), back})
		})
	}
}

func TestTable(t *testing.T) {
	const journal = `j: {metadata: {name: j, labels: {platform.shubforge.dev/journal: "9"}}, data: {entry: '{"number": 9, "aborted": [
  {"at": {"since": "2030-01-01T12:00:00Z"}, "image": "x", "reason": "CheckFailed", "cause": "Try x"}]}'}}`
	past := newHistory(t, `spec: {image: d}, status: {observedGeneration: 1, conditions: [{type: Ready, status: "False", reason: Migrating}]}`, journal,
		`2 {current: {spec: {image: b}, cause: "Red\e[31m\tand\nmore"}, proven: true}`,
		`1,3 {current: {spec: {image: a}, config: {Secret/db: one}}, proven: true, untimedSince: "2030-01-02T06:00:00Z"}`,
		`4 {current: {spec: {image: a}, config: {Secret/db: two}}, proven: true}`)
	var table strings.Builder
	require.NoError(t, past.WriteTable(&table))
	assert.Equal(t, `RELEASE    TIME                  IMAGE  OUTCOME               CHANGE-CAUSE
2          2030-01-01T00:00:00Z  b      Succeeded             Red\x1b[31m and more
-          2030-01-01T12:00:00Z  x      Aborted: CheckFailed  Try x
3 (was 1)  2030-01-02T06:00:00Z  a      Succeeded             -
4          2030-01-03T00:00:00Z  a      Running               (new data in Secret/db)
-          -                     d      Pending: Migrating    -
`, table.String())
}

func TestDiff(t *testing.T) {
	withFiles := func(image, configMap string) string {
		return fmt.Sprintf("{current: {spec: {image: %s, replicas: 3, mounts: [{mountPath: /etc, configMap: {name: %s}}]}, files: [%[2]s]}}", image, configMap)
	}
	past := newHistory(t, `spec: {image: b, mounts: [{mountPath: /etc, files: {conf: "new\n"}}]}`, `kept: {metadata: {name: kept}, data: {conf: "old\n"}}`,
		withFiles("a", "gone"), withFiles("b", "kept"), withFiles("b", "kept"))

	text, notes, err := past.Diff()
	require.NoError(t, err)
	assert.Empty(t, notes)
	assert.Equal(t, "--- release 3 (b)\n+++ the spec (b)\n@@ -2,5 +2,5 @@\n mounts:\n - files:\n     conf: |\n-      old\n+      new\n   mountPath: /etc\n", text)

	text, notes, err = past.Diff("3")
	require.NoError(t, err)
	assert.Contains(t, text, "--- release 1 (a)\n+++ release 3 (b)\n")
	assert.Equal(t, []string{"The inline files of release 1 (a) are gone, so the name of their ConfigMap gone stands in for them."}, notes)

	text, _, err = past.Diff("2", "3")
	require.NoError(t, err)
	assert.Equal(t, "The spec is the same in release 2 (b) and release 3 (b).\n", text)

	_, _, err = past.Diff("1")
	require.EqualError(t, err, "shop has no other spec before release 1 (a) to compare it with")
	_, _, err = past.Diff("0", "1")
	require.EqualError(t, err, `shop has no release "0": use one of 1, 2, 3, spec`)
}

func TestAnApplicationWithoutAReleaseHasOnlyItsSpec(t *testing.T) {
	past := newHistory(t, "spec: {image: a}", "")
	require.Len(t, past.Entries(), 1)
	assert.Equal(t, history.Pending, past.Entries()[0].Outcome)
	_, _, err := past.Diff()
	require.EqualError(t, err, "shop has no other spec before the spec (a) to compare it with")
}

// FuzzHistory covers the annotations of a ReplicaSet, and the releases that `history --diff` and `rollback --to` name.
func FuzzHistory(f *testing.F) {
	const spec = `{"image":"a\u001b","mounts":[{"configMap":{"name":"a"}}],"routes":[{}],"workers":[{}],"rollout":{"canary":{}}}`
	f.Add(`{"current":{"spec":{"image":"b"}},"proven":true}`, "1,3", "1", "spec")
	f.Add(`{"current":{"spec":`+spec+`,"files":["a"],"config":{"\n":""},"cause":"\r","defaults":{"given":[""]}},"failed":{},"probation":{}}`, "0,-1,", "2", "x")
	f.Add(`null`, "", "99999999999999999999", "")
	f.Fuzz(func(t *testing.T, stored, formerNumbers, from, to string) {
		first := replicaSet(0, "1", "", `{"current":{"spec":{"image":"a"}},"proven":true}`)
		request := newHistory(t, "spec: {image: c}", "").Request
		past, err := history.New(request, []*appsv1.ReplicaSet{first, replicaSet(1, "2", formerNumbers, stored)}, false)
		require.NoError(t, err)

		var shown strings.Builder
		require.NoError(t, past.WriteTable(&shown))
		for _, names := range [][]string{nil, {to}, {from, to}} {
			text, _, _ := past.Diff(names...)
			shown.WriteString(text)
		}
		assert.NotContains(t, shown.String(), "\x1b", "a stored text can steer the terminal")

		past.LastReady()
		target, err := past.Find(to)
		if err != nil {
			return
		}
		number, _ := strconv.Atoi(to)
		require.True(t, number > 0 || to == history.Spec, "%q is taken for %s", to, target)
		if value, err := application.RollbackTo(request, target.Number, target.Release, time.Time{}); err == nil {
			request.Parent.Annotations = map[string]string{v1alpha1.RollbackAnnotation: value}
			past, err = history.New(request, nil, false)
			require.NoError(t, err)
			assert.True(t, target.HasSpecOf(past.Rollback()), "the hook cannot read the rollback")
		}
	})
}
