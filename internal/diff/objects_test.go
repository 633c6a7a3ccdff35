package diff

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/apphook/apphook/crds/v1alpha1"
)

func TestObjectsLeavesOutOnlyBookkeeping(t *testing.T) {
	for key, shown := range map[string]bool{
		v1alpha1.Group + "/spec-hash": false, v1alpha1.Group + "/suspended": false, v1alpha1.Group + "/unnamed-port": false,
		"example.com/owner": true,
	} {
		have := map[string]any{"metadata": map[string]any{}}
		wanted := map[string]any{"metadata": map[string]any{"annotations": map[string]any{key: "true"}}}
		patch, err := Objects("Service/shop", have, wanted)
		require.NoError(t, err)
		assert.Equal(t, shown, patch != "", key)
	}
}
