package release

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/application/internal/workload"
	"github.com/apphook/apphook/internal/validation"
)

// standIn returns the release to run while the asked one cannot. It is the one that
// runs already, unless that has failed too. While the asked one only waits, it
// stays as it is even below the security floor.
func (d *decision) standIn() *candidate {
	if d.State == nil {
		return nil
	}
	if d.mustGoBack() || d.wasAbortedInPromotion() {
		if earlier := d.lastReady(d.known.Failed); earlier != nil {
			return earlier
		}
	}
	if d.lacksConfig() || d.awaitsMigration() {
		return d.stored(d.known.Current, d.known.Failed)
	}
	return d.storedAtFloor(d.known.Current, d.known.Failed)
}

// wasAbortedInPromotion is true until the main Deployment has been given back the
// release that it had before the aborted one.
func (d *decision) wasAbortedInPromotion() bool {
	return d.canaryFailed() && d.isAskedOnMain()
}

// stable returns the release for the main Deployment while a canary is tried or drained.
func (d *decision) stable() *candidate {
	if d.State == nil {
		return nil
	}
	if d.mustGoBack() || d.wasAbortedInPromotion() {
		if earlier := d.lastReady(nil); earlier != nil {
			return earlier
		}
	}
	return d.stored(d.known.Current, nil)
}

// trackedStable gives the stable Pods their label, which rolls them the first time.
func (d *decision) trackedStable() *candidate {
	stable := d.stable()
	if stable == nil || stable.release.Tracked {
		return stable
	}
	tracked := stable.release
	tracked.Tracked = true
	return d.stored(tracked, nil)
}

// lastReady returns nil if there is no other release to go back to.
func (d *decision) lastReady(replaces *Failure) *candidate {
	if d.known.LastReady == nil || len(d.missingFiles(*d.known.LastReady)) > 0 {
		return nil
	}
	earlier := d.storedAtFloor(*d.known.LastReady, replaces)
	if earlier == nil || d.isCurrent(earlier) {
		return nil
	}
	return earlier
}

// storedAtFloor is [decision.stored] under the platform's security profile, which
// may have been raised since the release last ran.
func (d *decision) storedAtFloor(release Release, replaces *Failure) *candidate {
	if len(spec.BelowFloor(&release.Spec, d.Floor)) > 0 {
		return nil
	}
	spec.RaiseToFloor(&release.Spec, d.Floor)
	return d.stored(release, replaces)
}

// isValid checks a stored release again, because anyone may have edited it. Its
// size is left out of that, since it came from another spec.
func (d *decision) isValid(release Release) bool {
	return len(validation.Application(&v1alpha1.Application{ObjectMeta: metav1.ObjectMeta{Name: d.Asked.Name}, Spec: release.unscaled().Spec})) == 0
}

// stored returns a stored release at the asked size and with the latest data, or nil
// if it cannot run.
func (d *decision) stored(release Release, replaces *Failure) *candidate {
	if !d.isValid(release) {
		return nil
	}
	// While there is a canary, the Service may select by track.
	release.Tracked = release.Tracked || d.Entry.Canary != nil
	reader := release.Reader(&d.Asked.Effective)
	reader.AskedFor = d.asked.config.Reads
	snapshot := d.Config.Read(reader)

	chosen := d.newCandidate(release.scaledAs(d.Asked.Written), snapshot)
	// A stand-in runs no migration or check, so it can do without what only those read.
	release.Spec.Migration, release.Spec.PostMigration, release.Spec.Rollout = nil, nil, nil
	reader.Pods = workload.PodSpecs(release.Effective(&d.Asked.Effective))
	missing := slices.Concat(d.Config.Read(reader).Missing, d.missingFiles(release))
	// New Pods could not start without what is missing. And if new data is all that
	// the failed release brought, the Pods that do not have it are the good ones.
	if len(missing) == 0 {
		if refreshed := d.withLatestData(chosen); replaces == nil || !slices.Equal(refreshed.templateHashes(), d.asked.templateHashes()) {
			chosen = refreshed
		}
	}
	chosen.replaces, chosen.missing = replaces, missing
	return chosen
}

func (d *decision) missingFiles(release Release) []string {
	var missing []string
	for _, name := range release.Files {
		if d.Files.Get(name) == nil {
			missing = append(missing, fmt.Sprintf("ConfigMap %q with its inline files does not exist", name))
		}
	}
	return missing
}
