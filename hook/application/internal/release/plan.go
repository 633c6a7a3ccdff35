package release

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/config"
	"github.com/apphook/apphook/hook/application/internal/health"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/application/internal/workload"
	"github.com/apphook/apphook/metacontroller"
)

// Input is what a plan is decided from.
type Input struct {
	// Asked is the Application's spec.
	Asked *spec.Resolved
	// Floor is the platform's security profile. ProfileFloor is the latest one of the
	// namespace's profile, which releases take only when they are made.
	Floor, ProfileFloor v1alpha1.SecurityProfile
	// Entry is what has been stored, in the journal or on the Deployment.
	Entry Entry
	// Resolve gives the effective spec of another valid spec of this Application, with no defaults added.
	Resolve func(v1alpha1.ApplicationSpec) *spec.Resolved
	// Generation and Cause are the Application's generation and [v1alpha1.ChangeCauseAnnotation].
	Generation int64
	Cause      string
	Commands   Commands
	Network    Network
	// SeesPods is false when the platform has turned Pod diagnosis off.
	SeesPods bool
	// Adopting is true while a child still has the spec that it was adopted with.
	Adopting bool
	Config   config.Sources
	Health   *health.Health
	// Files are the live ConfigMaps that hold inline files.
	Files metacontroller.Objects[corev1.ConfigMap]
	// LivePorts returns the ports of the live Service that has, or had, a name.
	LivePorts func(service string) []corev1.ServicePort
	Times
}

// Commands are the annotations that apphook's commands write for the hook.
type Commands struct {
	Promote, Abort, Retry string
	Rollback              *Rollback
}

// Times are read from the Application. None of them can bring a rollback forward.
type Times struct {
	// ChangedAt dates a change that is made now, so that a repeated sync dates it alike.
	ChangedAt time.Time
	// NotReadySince is when Ready last became false, or the present if it is true.
	NotReadySince time.Time
	// SettlingSince is when changed data began to wait, or zero.
	SettlingSince time.Time
	// WasJustEdited is true if somebody has changed the Application in the last minutes.
	WasJustEdited bool
}

// Plan is what should run now: the asked release, or an earlier one while that
// cannot start or has failed.
type Plan struct {
	Phase Phase
	// App is the effective spec of the release that runs.
	App *spec.Effective
	// Upcoming is the asked spec while its migration or its canary has yet to succeed, and otherwise App.
	Upcoming  *spec.Effective
	Workloads []workload.Workload
	Schedules []workload.Schedule
	// WorkloadsBlocked is true when the workloads and schedules may not be sent yet, and no
	// earlier release is known that could run in their place.
	WorkloadsBlocked bool
	// Health has a report for each of the workloads.
	Health  health.Reports
	Trouble Trouble
	Traffic Traffic
	// Files are the inline files to create. It is empty for an earlier release,
	// whose ConfigMaps exist already.
	Files []spec.Files
	// Earlier are the releases that may yet run again. What they need must be kept.
	Earlier []Release
	// EarlierImage is the image that served before this rollout, if it is known and the rollout is not over.
	EarlierImage string
	// ByHand is set in the phase [RolledBackByHand].
	ByHand *ByHand

	// Split is nil unless there is a canary, and Canary unless there is that or a trial.
	Split  *Split
	Canary *CanaryProgress

	// Migration is the next one that the asked release needs, or nil.
	Migration *Migration
	// MigrationRuns is true while any migration may be running, an earlier spec's too.
	MigrationRuns bool
	// EarlierMigrationRuns is true while an earlier spec's migration runs, and so needs that spec's access.
	EarlierMigrationRuns bool
	// NewJobs are the migrations to start, and KeptJobs names the live Jobs that stay.
	NewJobs  []*Migration
	KeptJobs []string
	// ScheduleStatuses has an item for each of the schedules.
	ScheduleStatuses []v1alpha1.ScheduleStatus

	// MissingConfig describes what the asked release is waiting for.
	MissingConfig []string
	// StandInMissing describes what an earlier release that runs can start no Pods without.
	StandInMissing []string
	// ConfigSettles is true while changed data waits for a moment before it rolls the Pods.
	ConfigSettles bool
	// Watched lists the configuration that the hook needs to be sent.
	Watched []v1alpha1.WatchedConfig

	// State is what to store with the workloads.
	State State
	// HeldState is what to store if the workloads have to stay as they are. It is nil
	// unless something has happened to them that could not be worked out later.
	HeldState *State
	// Journal is nil for an Application that needs none.
	Journal *Journal
	// Recheck is when time alone will change the plan, or zero.
	Recheck time.Time

	recorded *Plan
}

// Journal is what a sync sends of the journal.
type Journal struct {
	// Last is the observed entry and Next the one that follows it. Either may be nil.
	Last, Next *Entry
	// Awaited is true if something waits for Next to be observed.
	Awaited bool
}

// Recorded returns the plan whose children are sent. It is this one, unless this
// one has first to be recorded in the journal.
func (p *Plan) Recorded() *Plan {
	return cmp.Or(p.recorded, p)
}
