package faults_test

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/watch"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/test/cluster"
	"github.com/apphook/apphook/test/fleet"
)

const (
	brokenImage = "shop:" + string(cluster.Missing)

	migrates    = "migration: {image: migrate, command: [echo]}"
	manualSteps = "rollout: {canary: {steps: [{weight: 20, manual: true}, {weight: 100}]}}"
)

// story is a release that is brought to the brink of something, which then happens as a process is killed.
type story struct {
	name string
	// fields are in the first spec, and edit is the second release.
	fields, edit string
	// The edit is made beforehand if there is a reason at which the release then waits for its cue.
	waitsAt string
	cue     func(t *testing.T, m fleet.Member)

	endsAt string
	// rollouts are the images of the main Deployment and of the worker's, and weights the canary's shares.
	rollouts []string
	weights  []int32
	jobs     []string
}

var stories = []story{{
	name: "fails", fields: "rollout: {autoRollback: true}",
	edit:   "image: '" + brokenImage + "', rollout: {progressDeadlineSeconds: 2}, " + migrates,
	endsAt: v1alpha1.ReasonRolledBack, rollouts: []string{oldImage, brokenImage, oldImage}, jobs: []string{v1alpha1.ProcessMigration},
}, {
	name: "migrates", edit: "image: '" + newImage + "', postMigration: {command: [echo]}, " + migrates,
	endsAt: v1alpha1.ReasonDeploymentReady, rollouts: []string{oldImage, newImage}, jobs: []string{v1alpha1.ProcessMigration, v1alpha1.ProcessPostMigration},
}, {
	name: "tries", fields: "rollout: {canary: {steps: [{weight: 20, pauseSeconds: 1}, {weight: 100}]}}", edit: "image: '" + newImage + "', " + migrates,
	endsAt: v1alpha1.ReasonDeploymentReady, rollouts: []string{oldImage, newImage}, weights: []int32{20, 100, 0}, jobs: []string{v1alpha1.ProcessMigration},
}, {
	name: "undone", edit: "image: '" + newImage + "', " + migrates,
	waitsAt: v1alpha1.ReasonDeploymentReady, cue: command("rollback"),
	endsAt: v1alpha1.ReasonRolledBack, rollouts: []string{oldImage, newImage, oldImage}, jobs: []string{v1alpha1.ProcessMigration},
}, {
	name: "promoted", fields: manualSteps, edit: "image: '" + newImage + "', " + migrates,
	waitsAt: v1alpha1.ReasonAwaitingPromotion, cue: command("promote"),
	endsAt: v1alpha1.ReasonDeploymentReady, rollouts: []string{oldImage, newImage}, weights: []int32{20, 100, 0}, jobs: []string{v1alpha1.ProcessMigration},
}, {
	name: "aborted", fields: manualSteps, edit: "image: '" + newImage + "', " + migrates,
	waitsAt: v1alpha1.ReasonAwaitingPromotion, cue: command("abort"),
	endsAt: v1alpha1.ReasonCanaryAborted, rollouts: []string{oldImage}, weights: []int32{20, 0}, jobs: []string{v1alpha1.ProcessMigration},
}, {
	name: "migrated", edit: fmt.Sprintf("image: '%s', migration: {image: 'migrate:%s'}", newImage, cluster.Manual),
	waitsAt: v1alpha1.ReasonMigrating, cue: endMigration,
	endsAt: v1alpha1.ReasonDeploymentReady, rollouts: []string{oldImage, newImage}, jobs: []string{v1alpha1.ProcessMigration},
}}

func TestKillEachProcessDuringReleases(t *testing.T) {
	t.Parallel()
	config := cluster.Config{
		Witness: true, Nodes: []string{}, CRDs: []cluster.CRD{cluster.HTTPRoute},
		// The resync ends the driver's back-off after an outage.
		Values: "{settings: {domain: example.com, gateway: {name: public}}, controllers: {resyncPeriodSeconds: 10}}",
	}
	cluster.Dedicated(t, config, func(t *testing.T, e *cluster.Env) {
		record := releaseRecord{startRecord(e), cluster.Record[batchv1.Job](e), cluster.Record[gatewayv1.HTTPRoute](e)}
		victims := []*cluster.Process{e.Hook, e.Metacontroller, e.APIServer}
		member := func(s story, victim *cluster.Process) fleet.Member {
			return fleet.Member{Env: e, Name: s.name + "-" + victim.Name()}
		}
		each := func(do func(story, fleet.Member)) {
			for _, victim := range victims {
				for _, s := range stories {
					do(s, member(s, victim))
				}
			}
		}
		var manifests strings.Builder
		each(func(s story, m fleet.Member) { manifests.WriteString(s.manifest(m.Name)) })
		e.Apply(manifests.String())
		each(story.prepare)
		each(story.awaitBrink)

		// Nothing waits for a batch to finish, so the later kills also find it promoting and draining.
		for _, victim := range victims {
			for _, s := range stories {
				s.proceed(t, member(s, victim))
			}
			e.Kill(victim)
			e.Start(victim)
			// The API server is spared a second kill, because all of its clients back off for long.
			if victim != e.APIServer {
				awaitMigrated(member(stories[0], victim))
				e.Kill(victim)
				e.Start(victim)
			}
		}
		each(story.awaitEnd)
		e.Settle()

		record.assertReadyWasTrue(t)
		record.assertWorkersWereReady(t)
		record.assertOnlyCanariesDeleted(t)
		rollouts, weights, jobs := record.rollouts(), record.weights(), record.jobRuns()
		each(func(s story, m fleet.Member) {
			assert.Equal(t, s.rollouts, rollouts[m.Name], "the rollouts of %s", m.Name)
			assert.Equal(t, s.rollouts, rollouts[workerOf(m.Name)], "the rollouts of the worker of %s", m.Name)
			assert.Equal(t, append([]int32{0}, s.weights...), weights[m.Name], "the weights of %s", m.Name)
			assert.Equal(t, s.jobs, jobs[m.Name], "the Jobs of %s", m.Name)
			record.assertMigratedFirst(t, m.Name)
		})
	})
}

func (s story) manifest(name string) string {
	return fmt.Sprintf("---\n{apiVersion: %s, kind: Application, metadata: {name: %s}, spec: {image: '%s', port: {containerPort: 8080}, routes: [{}], workers: [{name: mail}], %s}}\n",
		v1alpha1.APIVersion, name, oldImage, s.fields)
}

func workerOf(application string) string { return application + "-mail" }

func (s story) release(m fleet.Member) {
	cluster.Patch[v1alpha1.Application](m.Env, m.Name, "spec: {"+s.edit+"}")
}

func (s story) prepare(m fleet.Member) {
	if m.AwaitReady(m.Name); s.waitsAt != "" {
		s.release(m)
	}
}

func (s story) awaitBrink(m fleet.Member) {
	if s.waitsAt != "" {
		m.AwaitReason(m.Name, s.waitsAt)
	}
}

func (s story) proceed(t *testing.T, m fleet.Member) {
	t.Helper()
	if s.waitsAt == "" {
		s.release(m)
	} else {
		s.cue(t, m)
	}
}

// awaitMigrated returns as a release is let out, which finds the others a few steps further too.
func awaitMigrated(m fleet.Member) {
	cluster.Await(m.Env, m.Name, func(app *v1alpha1.Application) bool {
		return app.Status.Release != nil && app.Status.Release.Phase != v1alpha1.ReleaseMigrate
	})
}

func (s story) awaitEnd(m fleet.Member) {
	m.AwaitReason(m.Name, s.endsAt)
	cluster.Await(m.Env, m.Name, func(app *v1alpha1.Application) bool {
		return app.Status.Release == nil || app.Status.Release.Phase == v1alpha1.ReleaseIdle
	})
	cluster.Await(m.Env, m.Name, func(d *appsv1.Deployment) bool { return fleet.RolledOut(d, s.rollouts[len(s.rollouts)-1]) })
	cluster.AwaitGone[corev1.Service](m.Env, m.Name+canarySuffix)
}

func command(verb string) func(*testing.T, fleet.Member) {
	return func(t *testing.T, m fleet.Member) {
		t.Helper()
		output, err := exec.CommandContext(t.Context(), cluster.Binary(t), verb, m.Name, "--kubeconfig", m.Kubeconfig, "--namespace", m.Namespace).CombinedOutput()
		require.NoError(t, err, "%s", output)
	}
}

func endMigration(_ *testing.T, m fleet.Member) {
	var pods []*corev1.Pod
	m.Eventually(func(c *assert.CollectT) {
		pods = cluster.List[corev1.Pod](m.Env, v1alpha1.PartOfLabel+"="+m.Name+","+v1alpha1.ProcessLabel+"="+v1alpha1.ProcessMigration)
		assert.Len(c, pods, 1)
	})
	m.SetFate(pods[0].Name, cluster.Completed)
}

const canarySuffix = "-" + v1alpha1.ProcessCanary

// releaseRecord adds the children that releases of several steps have.
type releaseRecord struct {
	record
	jobs   *cluster.History[batchv1.Job]
	routes *cluster.History[gatewayv1.HTTPRoute]
}

func (r releaseRecord) assertOnlyCanariesDeleted(t *testing.T) {
	t.Helper()
	assert.Empty(t, deleted(r.routes), "deleted routes")
	for _, names := range [][]string{deleted(r.deployments), deleted(r.services)} {
		for i, name := range names {
			assert.True(t, strings.HasSuffix(name, canarySuffix), "%s was deleted", name)
			assert.NotContains(t, names[:i], name, "a canary came back")
		}
	}
	for _, change := range r.jobs.Changes() {
		assert.False(t, change.Type == watch.Deleted && change.Object.Status.Succeeded == 0, "Job %s was deleted before it had succeeded", change.Name)
	}
}

func (r releaseRecord) assertWorkersWereReady(t *testing.T) {
	t.Helper()
	deployments := r.deployments.Changes()
	for _, claim := range r.applications.Changes() {
		if fleet.ClaimsReady(claim.Object) {
			assert.True(t, happenedBefore(claim.Revision, deployments, func(d *appsv1.Deployment) bool {
				return d.Name == workerOf(claim.Name) && fleet.RolledOut(d, claim.Object.Spec.Image)
			}), "%s was Ready for %s before its worker", claim.Name, claim.Object.Spec.Image)
		}
	}
}

// assertMigratedFirst covers the Deployments of the worker and the canary too.
func (r releaseRecord) assertMigratedFirst(t *testing.T, application string) {
	t.Helper()
	deployments := r.deployments.Changes()
	first := slices.IndexFunc(deployments, func(change cluster.Change[appsv1.Deployment]) bool {
		return strings.HasPrefix(change.Name, application) && change.Object.Spec.Template.Spec.Containers[0].Image != oldImage
	})
	assert.True(t, first >= 0 && happenedBefore(deployments[first].Revision, r.jobs.Changes(), func(job *batchv1.Job) bool {
		return job.Labels[v1alpha1.ApplicationLabel] == application && job.Status.Succeeded > 0
	}), "%s ran its new image before its migration had succeeded", application)
}

func happenedBefore[T any](revision int64, changes []cluster.Change[T], matches func(*T) bool) bool {
	return slices.ContainsFunc(changes, func(change cluster.Change[T]) bool { return change.Revision < revision && matches(change.Object) })
}

// jobRuns returns the process of each Job that was created, by Application.
func (r releaseRecord) jobRuns() map[string][]string {
	runs := map[string][]string{}
	for _, change := range r.jobs.Changes() {
		if labels := change.Object.Labels; change.Type == watch.Added {
			runs[labels[v1alpha1.ApplicationLabel]] = append(runs[labels[v1alpha1.ApplicationLabel]], labels[v1alpha1.ProcessLabel])
		}
	}
	return runs
}

// weights returns the successive shares that each route gave a canary.
func (r releaseRecord) weights() map[string][]int32 {
	weights := map[string][]int32{}
	for _, change := range r.routes.Changes() {
		var weight int32
		if backends := change.Object.Spec.Rules[0].BackendRefs; len(backends) > 1 {
			weight = *backends[1].Weight
		}
		weights[change.Name] = slices.Compact(append(weights[change.Name], weight))
	}
	return weights
}
