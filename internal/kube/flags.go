package kube

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/pflag"
	"k8s.io/client-go/tools/clientcmd"
)

// errNoCluster means that there is neither a kubeconfig nor a Pod's token.
var errNoCluster = errors.New("no cluster: set KUBECONFIG, pass --kubeconfig, or run in a Pod with a service account token")

// Flags choose a cluster. The zero value is kubectl's default.
type Flags struct {
	Kubeconfig string
	Context    string
	// Namespace overrides the context's. A command that wants it binds it itself.
	Namespace string
}

// AddTo registers --kubeconfig and --context.
func (f *Flags) AddTo(flags *pflag.FlagSet) {
	flags.StringVar(&f.Kubeconfig, "kubeconfig", "", "kubeconfig file (default $KUBECONFIG, ~/.kube/config, or the Pod's service account)")
	flags.StringVar(&f.Context, "context", "", "kubeconfig context (default the current one)")
}

func (f *Flags) rules() *clientcmd.ClientConfigLoadingRules {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = f.Kubeconfig
	return rules
}

// Contexts lists the kubeconfig's contexts, and none if that cannot be read.
func (f *Flags) Contexts() []string {
	config, err := f.rules().Load()
	if err != nil {
		return nil
	}
	return slices.Sorted(maps.Keys(config.Contexts))
}

// Load reads the configuration. It does not contact the cluster.
func (f *Flags) Load() (*Cluster, error) {
	overrides := &clientcmd.ConfigOverrides{CurrentContext: f.Context}
	overrides.Context.Namespace = f.Namespace
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(f.rules(), overrides)

	config, err := loader.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errNoCluster
	}
	if err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	namespace, _, err := loader.Namespace()
	if err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	return connect(config, namespace)
}
