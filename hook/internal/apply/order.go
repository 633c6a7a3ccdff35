package apply

import (
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/hook/internal/podspec"
	"github.com/apphook/apphook/metacontroller"
)

// While a Deployment's template is half applied, its spec hash is a marker such
// as "reordering-1". The suffix records that a user had paused the Deployment, so
// that the pause is not ours to end.
const (
	reorderingPrefix = "reordering-"
	userPauseSuffix  = "-while-paused"
)

// The steps of reordering. The first is nearly always enough.
const (
	renameStep = iota + 1
	// claimStep sends the real names, because an item that another writer added
	// cannot be removed until it has been sent once.
	claimStep
	renameAgainStep
)

// reorder returns a paused Deployment where one write would leave a list
// out of order. Dynamic apply keeps a live list's order and appends what is new,
// which breaks $(NAME) references and the order of init containers.
//
// It has the whole template under temporary names, so admission checks it as it
// will the real one, and a refusal leaves the running template as it is. The next
// sync finds nothing out of order, and sends the real names unpaused, so there is a
// single rollout.
func reorder(desired, live *appsv1.Deployment) *appsv1.Deployment {
	step, marker := nextReordering(desired, live, !changesTemplate(desired, live))
	switch {
	case marker == "":
		return desired
	case IsPausedByUser(live):
		marker += userPauseSuffix
	default:
		step.Spec.Paused = true
	}
	step.Annotations[SpecHashAnnotation] = marker
	return step
}

// reorderCronJob needs no pause, because a run works as well under the temporary names.
func reorderCronJob(desired, live *batchv1.CronJob) *batchv1.CronJob {
	step, marker := nextReordering(desired, live, podspec.Hash(podspec.TemplateOf(desired)) == podspec.Hash(podspec.TemplateOf(live)))
	if marker != "" {
		step.Annotations[SpecHashAnnotation] = marker
	}
	return step
}

// nextReordering returns the next step and its marker, or else the desired child and no marker.
func nextReordering[T interface {
	metacontroller.Object
	DeepCopy() T
}](desired, live T, sameTemplate bool) (T, string) {
	if !usesDynamicApply(live) {
		return desired, ""
	}
	number := renameStep
	if sameTemplate {
		number += reorderingStep(live)
	}
	step := desired.DeepCopy()
	r := renamer{appliedBefore: sameTemplate && !IsHalfApplied(live)}
	r.template(podspec.TemplateOf(step), &podspec.TemplateOf(live).Spec)
	// If the order is still wrong after the last step, an admission webhook insists on it.
	if !r.misordered || number > renameAgainStep {
		return desired, ""
	}
	if number == claimStep {
		step = desired.DeepCopy()
	}
	return step, reorderingPrefix + strconv.Itoa(number)
}

// reorderingStep returns the step that the live template is at, or zero.
func reorderingStep(live metav1.Object) int {
	step, found := strings.CutPrefix(SpecHash(live), reorderingPrefix)
	if !found {
		return 0
	}
	number, _ := strconv.Atoi(strings.TrimSuffix(step, userPauseSuffix))
	return number
}

// IsHalfApplied reports whether a child is between the steps of reordering or of an adoption.
func IsHalfApplied(live metav1.Object) bool {
	return strings.HasPrefix(SpecHash(live), reorderingPrefix) || isClaimed(live)
}

// IsPausedByUser reports whether a Deployment is paused, and not by this package.
func IsPausedByUser(live *appsv1.Deployment) bool {
	return live.Spec.Paused && !isPausedBetweenSteps(live)
}

func isPausedBetweenSteps(live *appsv1.Deployment) bool {
	return IsHalfApplied(live) && !strings.HasSuffix(SpecHash(live), userPauseSuffix)
}
