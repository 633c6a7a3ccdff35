package diff

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/internal/snapshot"
)

const (
	withCanary = ", rollout: {canary: {steps: [{weight: 20, check: {}, manual: true}, {weight: 100, pauseSeconds: 7200}]}}"
	twoSteps   = "2 steps (20%, check, approval > 100%, pause 120m). If it is aborted, the stable Pods stay.\n"

	begins   = "  Deployment/shop-canary: A canary would first go through " + twoSteps
	goesOn   = "  Deployment/shop-canary: The canary would go on from step 1 of " + twoSteps
	drains   = "  Deployment/shop-canary: The canary that runs now would be drained.\n"
	noCanary = "  Deployment/shop-canary: No canary would be started.\n"
	labelled = "  Deployment/shop: The stable Pods would first roll once, unchanged but for the label that tells them from the canary's.\n"
	rolls    = "  Deployment/shop: Pods would roll.\n"
	stays    = "  Deployment/shop: Pods would not roll.\n"

	oneChild, noChild = "retail/shop: 1 child would change.\n", "retail/shop: no child would change.\n"
	track             = "platform.shubforge.dev/track: stable\n"
)

func TestDiffOfACanary(t *testing.T) {
	for name, test := range map[string]struct {
		platform string
		assumed  bool
	}{
		"behind a Gateway":              {platform: "{gateway: {name: edge}}"},
		"without Pod diagnosis":         {platform: "{podDiagnosis: false}"},
		"with settings that are hidden": {platform: "{securityProfile: restricted, ingressClassName: edge}", assumed: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			shop := newShop(t, test.platform)
			shop.SettingsAssumed = test.assumed
			shop.apply("image: v1")
			assert.Equal(t, "+"+track+"-- image: v1\n+- image: v2\n"+oneChild+labelled+begins+rolls, shop.diff("image: v2"+withCanary))
			assert.Equal(t, "+"+track+oneChild+noCanary+rolls, shop.diff("image: v1"+withCanary))

			shop.apply("image: v1" + withCanary)
			assert.Equal(t, noChild+noCanary+stays, shop.diff("image: v1"+withCanary))
			assert.Equal(t, "-- image: v1\n+- image: v2\n"+oneChild+begins+rolls, shop.diff("image: v2"+withCanary))

			attempt := shop.apply("image: v2" + withCanary).Attempt
			require.Contains(t, shop.Children["Deployment.apps/v1"], "shop-canary")
			assert.Equal(t, "-- image: v1\n+- image: v2\n"+oneChild+goesOn+rolls, shop.diff("image: v2"+withCanary))
			assert.Equal(t, "-- image: v1\n+- image: v3\n"+oneChild+drains+begins+rolls, shop.diff("image: v3"+withCanary))
			assert.Equal(t, noChild+drains+noCanary+stays, shop.diff("image: v1"+withCanary))
			assert.Equal(t, "-"+track+"-- image: v1\n+- image: v2\n"+oneChild+drains+rolls, shop.diff("image: v2"))

			shop.Parent.SetAnnotations(map[string]string{v1alpha1.AbortAnnotation: attempt})
			shop.apply("image: v2" + withCanary)
			assert.Regexp(t, "^"+noChild+noCanary+stays+"  CanaryAborted: ", shop.diff("image: v2"+withCanary))
			assert.Equal(t, "-- image: v1\n+- image: v3\n"+oneChild+begins+rolls, shop.diff("image: v3"+withCanary))

			attempt = shop.apply("image: v3" + withCanary).Attempt
			shop.Parent.SetAnnotations(map[string]string{v1alpha1.PromoteAnnotation: attempt + "/full"})
			shop.apply("image: v3" + withCanary)
			assert.Equal(t, "-- image: v3\n+- image: v1\n"+oneChild+noCanary+rolls, shop.diff("image: v1"+withCanary), "a revert skips the steps")
		})
	}
}

func TestACanaryComesAfterTheMigrationAndBeforeTheWorkers(t *testing.T) {
	const rest = withCanary + ", migration: {}, postMigration: {}, workers: [{name: mail}]"
	shop := newShop(t, "{podDiagnosis: false}")
	shop.apply("image: v1" + rest)
	_, summary, _ := strings.Cut(shop.diff("image: v2"+rest), "would change.\n")
	assert.Equal(t, "  Job/shop-migrate: The migration would run first. If it fails, nothing is released.\n"+begins+rolls+
		"  Deployment/shop-mail: Pods would roll.\n  Job/shop-post-migrate: The postMigration would run last, once no earlier Pod is left.\n", summary)
}

func TestDiffUnderARollback(t *testing.T) {
	shop := newShop(t, "{}")
	request := func() *application.Request {
		request, err := shop.Request()
		require.NoError(t, err)
		return request
	}
	shop.apply("image: v1")
	first, err := application.ReadReleaseState(request(), false)
	require.NoError(t, err)
	shop.apply("image: v2")
	rollback, err := application.RollbackTo(request(), 1, &first.Asked, shop.now)
	require.NoError(t, err)
	shop.Parent.SetAnnotations(map[string]string{v1alpha1.RollbackAnnotation: rollback})
	shop.apply("image: v2")

	assert.Regexp(t, `^retail/shop: no child would change. Pods would not roll.\n  RolledBack: .* release 1 runs again.*\n$`, shop.diff("image: v2"))
	assert.Regexp(t, `\+replicas: 2\n(?s:.*)Pods would not roll.\n  RolledBack: .*\n$`, shop.diff("image: v2, replicas: 2"))
	assert.Regexp(t, `\+- image: v2\n(?s:.*)Pods would roll.\n  This change would end the rollback.*\n$`, shop.diff("image: v2, podLabels: {a: b}"))
}

// liveShop is an Application with a route and access rules, in a cluster where all goes well.
type liveShop struct {
	*snapshot.Snapshot
	t   *testing.T
	now time.Time
}

func newShop(t *testing.T, platform string) *liveShop {
	shop := &liveShop{&snapshot.Snapshot{}, t, now}
	require.NoError(t, yaml.Unmarshal([]byte(`
controller: {metadata: {annotations: {`+settings.Annotation+`: "`+platform+`"}}}
parent: {apiVersion: platform.shubforge.dev/v1alpha1, kind: Application, metadata: {name: shop, namespace: retail}}
children: {Deployment.apps/v1: {}, Job.batch/v1: {}, Service.v1: {}, ConfigMap.v1: {}, NetworkPolicy.networking.k8s.io/v1: {},
  Ingress.networking.k8s.io/v1: {}, HTTPRoute.gateway.networking.k8s.io/v1: {}}
`), shop.Snapshot))
	return shop
}

func (s *liveShop) with(fields string) *unstructured.Unstructured {
	var spec map[string]any
	require.NoError(s.t, yaml.Unmarshal([]byte("{port: {containerPort: 80}, routes: [{host: shop.example.com}], access: {outbound: {}}, "+fields+"}"), &spec))
	app := s.Parent.DeepCopy()
	app.Object["spec"] = spec
	return app
}

// apply syncs for long enough that only a person or a long pause holds the release up.
func (s *liveShop) apply(fields string) (release *v1alpha1.ReleaseStatus) {
	s.Parent = s.with(fields)
	for range 30 {
		s.now = s.now.Add(4 * time.Second)
		request, err := s.Request()
		require.NoError(s.t, err)
		response, err := application.Sync(request, s.now)
		require.NoError(s.t, err)
		asked, err := untyped(response.Children)
		require.NoError(s.t, err)
		s.Children, release = rolledOut(s.Children, asked, s.now), response.Status.Release
		s.Parent.Object["status"], err = runtime.DefaultUnstructuredConverter.ToUnstructured(&response.Status)
		require.NoError(s.t, err)
	}
	return release
}

// diff returns the changed lines without their indentation, and the summary.
func (s *liveShop) diff(fields string) string {
	before := *s.Snapshot
	if before.SettingsAssumed {
		before.Controller.Metadata.Annotations = nil
	}
	after := before
	after.Parent = s.with(fields)
	text, err := compare(&before, &after, s.now)
	require.NoError(s.t, err)
	patch, summary, _ := strings.Cut(text, "retail/shop: ")
	return regexp.MustCompile(`(?m)^(?:(?:---|\+\+\+|@@| ).*\n|([-+]) +)`).ReplaceAllString(patch, "$1") + "retail/shop: " + summary
}
