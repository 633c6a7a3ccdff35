package inspect_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/test/cluster"
)

// changes returns a diff without its context and line numbers, and without indentation.
func changes(diff string) string {
	patch, _, _ := strings.Cut(diff, " would change.\n")
	patch = strings.Join(regexp.MustCompile(`(?m)^(\+\+\+|[-+]) .*\n`).FindAllString(patch, -1), "")
	return regexp.MustCompile(`(?m)^([-+]) +`).ReplaceAllString(patch, "$1 ")
}

const wholeRelease = ` would change.
  Job/shop-migrate: The migration would run first. If it fails, nothing is released.
  Deployment/shop: Pods would roll.
  Deployment/shop-mail: Pods would roll.
  CronJob/shop-digest: Its next runs would change.
  Job/shop-post-migrate: The postMigration would run last, once no earlier Pod is left.
`

func TestDiffOfAWholeService(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		admin := administrator(t, e)
		var rendered []string
		for _, match := range regexp.MustCompile(`(?ms)^kind: (\w+)$.*?^  name: (\S+)$`).FindAllStringSubmatch(admin.run(shop, "render", "-").stdout, -1) {
			rendered = append(rendered, "+++ "+match[1]+"/"+match[2]+" (created)")
		}
		assert.Len(t, rendered, 8)
		assert.ElementsMatch(t, rendered, regexp.MustCompile(`(?m)^\+\+\+ .*`).FindAllString(admin.run(secret+shop, "diff", "-").stdout, -1))

		startShop(e)
		unchanged := e.Namespace + `/shop: no child would change.
  Job/shop-migrate: The migration would not be started.
  Deployment/shop: Pods would not roll.
  Deployment/shop-mail: Pods would not roll.
  CronJob/shop-digest: Its runs would not change.
  Job/shop-post-migrate: The postMigration would not be started.
`
		inEach := func(change string) (all string) {
			for _, child := range []string{"CronJob/shop-digest", "Deployment/shop", "Deployment/shop-mail", "Job/shop-migrate", "Job/shop-post-migrate"} {
				all += "+++ " + child + " (changed)\n" + change
			}
			return all
		}
		for _, u := range []user{admin, viewer(t, e)} {
			diff := func(from, to string) string { return u.run(edited(from, to), "diff", "-").stdout }
			assert.Equal(t, unchanged, diff("", ""))
			bump := diff("shop:1", "shop:2")
			assert.Equal(t, inEach("- image: shop:1\n+ image: shop:2\n"), changes(bump))
			assert.True(t, strings.HasSuffix(bump, wholeRelease), bump)
			assert.Equal(t, 5, strings.Count(changes(diff("[{name: LEVEL, value: info}]", "[]")), "- value: info\n"), "what is removed shows in the Jobs too")
			assert.True(t, strings.HasSuffix(diff("[mail]", "[post]"), strings.NewReplacer("no child", "1 child", "shop-mail: Pods would not", "shop-mail: Pods would").Replace(unchanged)))
			assert.Equal(t, "+++ CronJob/shop-digest (changed)\n- schedule: 0 3 1 1 *\n+ schedule: 0 4 1 1 *\n", changes(diff("0 3", "0 4")))
			labelled := diff("replicas: 2\n", "replicas: 2\n  labels: {tier: web}\n  disruptionBudget: {minAvailable: 1}\n")
			assert.Contains(t, changes(labelled), "+ minAvailable: 1\n")
			assert.NotContains(t, changes(labelled), "+++ Job/", "a Job that exists cannot be written")
			assert.Contains(t, labelled, "The migration would not be started.\n  Deployment/shop: Pods would not roll.\n  Deployment/shop-mail: Pods would not roll.\n")
		}

		e.Apply(edited("shop:1", "shop:2"))
		e.SetFate(running(e, migrate), cluster.Failed)
		e.AwaitReason("shop", v1alpha1.ReasonMigrationFailed)
		assert.Contains(t, admin.run(edited("shop:1", "shop:2"), "diff", "-").stdout, unchanged+"  MigrationFailed: ")
		assert.Equal(t, unchanged, admin.run(shop, "diff", "-").stdout, "going back migrates nothing")
		assert.True(t, strings.HasSuffix(admin.run(edited("shop:1", "shop:3"), "diff", "-").stdout, wholeRelease))
	})
}
