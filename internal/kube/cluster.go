// Package kube finds a cluster as kubectl does, and talks to it in typed objects.
// One generic client serves both built-in kinds and custom resources, for which
// client-go has no typed client.
package kube

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
)

// Cluster is a connection to an API server.
type Cluster struct {
	Config  *rest.Config
	Dynamic dynamic.Interface
	// Namespace is where kubectl would look without --namespace.
	Namespace string

	rest rest.Interface
}

// Discover fails with NotFound if the cluster does not serve an API version. Every user may ask.
func (c *Cluster) Discover(ctx context.Context, version schema.GroupVersion) error {
	path := "/apis/" + version.String()
	if version.Group == "" {
		path = "/api/" + version.Version
	}
	return c.rest.Get().AbsPath(path).Do(ctx).Error()
}

func connect(config *rest.Config, namespace string) (*Cluster, error) {
	config = rest.CopyConfig(config)
	config.UserAgent = "apphook"
	// The API server's priority and fairness does the throttling. A limit here
	// would let a burst of evictions starve the renewal of a Lease.
	config.QPS = -1
	client, err := rest.UnversionedRESTClientFor(dynamic.ConfigFor(config))
	if err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	return &Cluster{Config: config, Dynamic: dynamic.New(client), Namespace: namespace, rest: client}, nil
}
