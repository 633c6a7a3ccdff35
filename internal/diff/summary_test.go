package diff

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/internal/snapshot"
)

const wholeService = `
    image: shop:1
    port: {containerPort: 80}
    access: {outbound: {}}
    mounts: [{mountPath: /etc/shop, files: {color: red}}]
    migration: {command: [migrate]}
    postMigration: {command: [drop]}
    workers: [{name: mail, envFrom: [{configMapRef: {name: mail}}]}]
    schedules: [{name: digest, schedule: "@daily"}]
`

var now = time.Date(2030, time.January, 1, 12, 0, 0, 0, time.UTC)

func TestSummaries(t *testing.T) {
	const (
		migrates    = "Job/shop-migrate: The migration would run first"
		staysPut    = "Job/shop-migrate: The migration would not be started"
		migratesToo = "Job/shop-post-migrate: The postMigration would run last"
	)
	before := shopWith(t, "", "")
	release(t, before)
	for name, test := range map[string]struct {
		from, to string
		says     []string
	}{
		"an image":          {"shop:1", "shop:2", []string{migrates, migratesToo, "shop: Pods would roll.", "shop-mail: Pods would roll.", "Its next runs would change"}},
		"an inline file":    {"red", "blue", []string{migrates, migratesToo, "shop: Pods would roll."}},
		"a port":            {"80", "90", []string{staysPut, "shop: Pods would roll.", "shop-mail: Pods would not roll."}},
		"the postMigration": {"drop", "prune", []string{staysPut, migratesToo, "1 child would change", "shop: Pods would not roll."}},
		"a timeout":         {"[migrate]", "[migrate], timeoutSeconds: 5", []string{staysPut, "no child would change"}},
		"a worker's data":   {"level: info", "level: debug", []string{staysPut, "shop: Pods would not roll.", "shop-mail: Pods would roll, because a ConfigMap"}},
		"another worker":    {"{name: mail,", "{name: post,", []string{"shop-mail: No Pods would run.", "shop-post: Pods would be created."}},
		"a time zone":       {`"@daily"`, `"@daily", timeZone: UTC`, []string{"shop-digest: Its times would change."}},
		"another schedule":  {"name: digest", "name: report", []string{"shop-digest: It would be deleted", "shop-report: Runs would start"}},
		"suspending":        {"image: shop:1", "image: shop:2\n    suspend: true", []string{staysPut, "shop: No Pods would run.", "shop-digest: No runs would start."}},
		"no migration":      {"migration: {command: [migrate]}", "", []string{"+++ Job/shop-migrate (deleted)", "shop: Pods would not roll."}},
	} {
		t.Run(name, func(t *testing.T) {
			after := shopWith(t, test.from, test.to)
			after.Children = before.Children
			text, err := compare(before, after, now)
			require.NoError(t, err)
			for _, says := range test.says {
				assert.Contains(t, text, says)
			}
			assert.NotRegexp(t, "journal|controller-uid|dev/(template-hash|attempt|work|rollout)", text)
		})
	}
}

// Without Pods to look at, a postMigration waits out their grace period.
func TestAPostMigrationIsForeseenWithoutPodDiagnosis(t *testing.T) {
	fresh := shopWith(t, "podDiagnosis: true", "podDiagnosis: false")
	text, err := compare(nil, fresh, now)
	require.NoError(t, err)
	assert.Contains(t, text, "The postMigration would run last")
}

func shopWith(t *testing.T, from, to string) *snapshot.Snapshot {
	t.Helper()
	live := &snapshot.Snapshot{}
	require.NoError(t, yaml.Unmarshal([]byte(strings.Replace(`
controller: {metadata: {annotations: {`+settings.Annotation+`: "{podDiagnosis: true}"}}}
parent:
  apiVersion: platform.shubforge.dev/v1alpha1
  kind: Application
  metadata: {name: shop, namespace: retail}
  spec:`+wholeService+`
children: {Deployment.apps/v1: {}, Job.batch/v1: {}, CronJob.batch/v1: {}, Service.v1: {}, ConfigMap.v1: {}, NetworkPolicy.networking.k8s.io/v1: {}}
related:
  ConfigMap.v1: {mail: {apiVersion: v1, kind: ConfigMap, metadata: {name: mail, namespace: retail}, data: {level: info}}}
`, from, to, 1)), live))
	return live
}

// release applies the hook's answers until both migrations have run.
func release(t *testing.T, live *snapshot.Snapshot) {
	t.Helper()
	for range mostSyncs / 2 {
		request, err := live.Request()
		require.NoError(t, err)
		response, err := application.Sync(request, now)
		require.NoError(t, err)
		asked, err := untyped(response.Children)
		require.NoError(t, err)
		live.Children = rolledOut(live.Children, asked, now)
	}
	require.Len(t, live.Children[jobKey], 2)
	for _, kind := range live.Children {
		for _, child := range kind {
			require.NoError(t, unstructured.SetNestedField(child.Object, "uid", "metadata", "labels", "controller-uid"))
		}
	}
}
