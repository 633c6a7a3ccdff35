// Package reboot carries out the reboot hook's orders on Nodes and their Pods.
//
// It keeps no cache and no state. Every pass reads what it needs from the API
// server, and every write to a Node is conditional on the version that was read.
package reboot

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/reboot/order"
	"github.com/apphook/apphook/internal/act"
	"github.com/apphook/apphook/internal/kube"
)

const (
	busyPeriod  = time.Second
	idlePeriod  = 3 * time.Second
	passTimeout = time.Minute
)

var (
	jobResource  = batchv1.SchemeGroupVersion.WithResource("jobs")
	nodeResource = corev1.SchemeGroupVersion.WithResource("nodes")
)

// Executor cordons, drains and uncordons nodes.
var Executor = act.Executor{Name: "reboot", Orders: kube.RebootPolicies, Run: run}

type executor struct {
	cluster *kube.Cluster
	nodes   kube.Resource[corev1.Node]
	log     *slog.Logger
}

func run(ctx context.Context, cluster *kube.Cluster, log *slog.Logger) error {
	e := executor{cluster, kube.For[corev1.Node](cluster, nodeResource, ""), log}
	for {
		busy, err := e.pass(ctx)
		if err != nil {
			return err
		}
		period := idlePeriod
		if busy {
			period = busyPeriod
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(period):
		}
	}
}

// pass takes one step for each node that is held or has an order.
func (e *executor) pass(ctx context.Context) (busy bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, passTimeout)
	defer cancel()
	held, err := e.nodes.List(ctx, metav1.ListOptions{LabelSelector: order.HeldLabel})
	if err != nil {
		return false, err
	}
	orders, err := e.orders(ctx)
	if err != nil {
		return false, err
	}
	busy = len(held) > 0 || len(orders) > 0

	var errs []error
	for _, node := range held {
		errs = append(errs, e.step(ctx, node, orders[node.Name]))
		delete(orders, node.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(orders)) {
		node, err := e.nodes.Get(ctx, name)
		if err == nil {
			err = e.step(ctx, node, orders[name])
		}
		if !apierrors.IsNotFound(err) {
			errs = append(errs, err)
		}
	}
	return busy, errors.Join(errs...)
}

// orders returns the policy's orders by node. It looks only in the namespace that
// the hook names, so that nobody can give an order from their own.
func (e *executor) orders(ctx context.Context) (map[string][]order.Order, error) {
	orders := map[string][]order.Order{}
	policy, err := kube.For[v1alpha1.RebootPolicy](e.cluster, kube.RebootPolicies, "").Get(ctx, v1alpha1.RebootPolicyName)
	if apierrors.IsNotFound(err) || err == nil && policy.Status.JobNamespace == "" {
		return orders, nil
	}
	if err != nil {
		return nil, err
	}
	jobs, err := kube.For[batchv1.Job](e.cluster, jobResource, policy.Status.JobNamespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	for _, job := range jobs {
		// The hook deletes a Job of its own that it cannot read.
		if o, err := order.Read(job); err == nil && job.DeletionTimestamp == nil && metav1.IsControlledBy(job, policy) {
			orders[o.Node] = append(orders[o.Node], o)
		}
	}
	return orders, nil
}

func (e *executor) step(ctx context.Context, node *corev1.Node, orders []order.Order) error {
	var err error
	step, o := order.Next(node, orders)
	switch mark := order.MarkOf(node); step {
	case order.Wait:
	case order.Cordon:
		cordoned := !node.Spec.Unschedulable || mark.Held() && mark.Cordoned
		err = e.write(ctx, node, order.Mark{State: order.Draining, Since: now(), Order: o.UID, BootID: o.BootID, Cordoned: cordoned})
	case order.Drain:
		err = e.drain(ctx, node, mark, o)
	case order.TakeOver:
		mark.Order, mark.Since = o.UID, now()
		err = e.write(ctx, node, mark)
	case order.Finish:
		err = e.write(ctx, node, order.Mark{State: order.Rebooted, Since: now(), Order: o.UID, BootID: o.BootID})
	case order.Release:
		err = e.write(ctx, node, order.Mark{})
	}
	if err != nil {
		return fmt.Errorf("%s node %s: %w", step, node.Name, err)
	}
	return nil
}

func now() time.Time {
	return time.Now().UTC().Truncate(time.Second)
}
