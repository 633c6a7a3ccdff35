package diff

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHiddenIngressClassesShowAsTheyRun(t *testing.T) {
	for name, test := range map[string]struct{ platform, routes string }{
		"the default":              {"{ingressClassName: edge}", "[{host: a.example.com}]"},
		"a chosen class":           {"{allowedIngressClasses: [inner]}", "[{host: a.example.com, ingressClassName: inner}]"},
		"a chosen class, and none": {"{allowedIngressClasses: [inner]}", "[{host: a.example.com, ingressClassName: inner}, {host: b.example.com}]"},
		"both":                     {"{ingressClassName: edge, allowedIngressClasses: [inner]}", "[{host: a.example.com}, {host: b.example.com, ingressClassName: inner}]"},
		"the default, also chosen": {"{ingressClassName: edge}", "[{host: a.example.com, ingressClassName: edge}, {host: b.example.com}]"},
	} {
		t.Run(name, func(t *testing.T) {
			shop := newShop(t, test.platform)
			shop.apply("image: v1, routes: " + test.routes)
			moved := "image: v1, routes: " + strings.ReplaceAll(test.routes, ".com", ".org")
			known, removed := shop.diff(moved), shop.diff("image: v1, routes: []")
			assert.Contains(t, removed, "-ingressClassName: ")

			shop.SettingsAssumed = true
			assert.Equal(t, known, shop.diff(moved))
			assert.Equal(t, removed, shop.diff("image: v1, routes: []"))
		})
	}
}
