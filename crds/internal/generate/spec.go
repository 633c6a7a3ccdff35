package main

import (
	"fmt"
	"strings"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// spec adds the rules that span a spec's containers. CEL cannot define
// functions, so Go functions put the rules together from shared parts.
//
// The API server estimates a rule's cost from the schema's bounds, and older
// ones lose a list's bound once it has been joined or defaulted. So each list
// is walked where it stands, behind a has(). A string that is read with .? loses
// its bound too, so it is compared only with a constant or with one that is not.
func spec(s *schema) {
	portRules(s)
	probeRules(s)
	containerRules(s)
	processRules(s)
	restrictedRules(s)
	sizeRules(s)
}

// applicationName allows only a name that is also valid for a Service.
func applicationName(root *schema) {
	edit(root, "metadata", func(s *schema) { s.Properties = map[string]schema{"name": {Type: "string"}} })
	refuseField(root, "metadata.name", "size(self.metadata.name) <= 63 && self.metadata.name.matches('^"+serviceName+"$')", serviceNameMessage)
}

// wholeConditions makes each condition atomic, so that managedFields has one
// entry for it and not one for each of its fields. That takes a fifth off every stored and watched Application.
func wholeConditions(root *schema) {
	editAll(root, "conditions", func(s *schema) { element(s).XMapType = new("atomic") })
}

var otherContainers = []string{"initContainers", "sidecars"}

// every is true when a list is absent, or the condition holds for each item.
func every(list, item, condition string) string {
	return fmt.Sprintf("(!has(%[1]s) || %[1]s.all(%s, %s))", list, item, condition)
}

// some is true when a list is present, and the condition holds for an item.
func some(list, item, condition string) string {
	return fmt.Sprintf("(has(%[1]s) && %[1]s.exists(%s, %s))", list, item, condition)
}

// sum adds up a number for each item of a list, or each key of a map.
func sum(list, item, number string) string {
	return fmt.Sprintf("(has(%[1]s) ? %[1]s.map(%s, %s).sum() : 0)", list, item, number)
}

// someContainer is true when a condition holds for any container.
func someContainer(condition func(container string) string) string {
	return condition("self") + " || " + some("self.initContainers", "o", condition("o")) + " || " + some("self.sidecars", "o", condition("o"))
}

func containerRules(s *schema) {
	const notMain = "c.name != (has(self.containerName) ? self.containerName : 'application')"
	const unique = "container names must be unique, and the main container's is application unless containerName is set"
	refuseField(s, "initContainers", every("self.initContainers", "c", notMain), unique)
	refuseField(s, "sidecars", every("self.sidecars", "c", notMain+" && "+every("self.initContainers", "o", "o.name != c.name")), unique)

	for _, hook := range []string{"postStart", "preStop"} {
		refuseField(s, "lifecycle."+hook+".sleep.seconds",
			"self.?lifecycle."+hook+".sleep.seconds.orValue(0) <= self.?terminationGracePeriodSeconds.orValue(30)",
			"must be at most terminationGracePeriodSeconds, which is 30 by default")
	}

	hasClaim := someContainer(func(c string) string { return some(c+".mounts", "m", "has(m.persistentVolumeClaim)") })
	requireField(s, "rollout.strategy", "has(self.rollout) && has(self.rollout.strategy) || !("+hasClaim+")",
		"must be set when a persistentVolumeClaim is mounted: Recreate, or RollingUpdate if two Pods can share the volume")

	hasSource := func(m string) string {
		return strings.ReplaceAll("(has(M.emptyDir) || has(M.files) || has(M.configMap) || has(M.secret) || has(M.persistentVolumeClaim) || has(M.projected) || has(M.csi))", "M.", m+".")
	}
	defined := "!has(m.name) || " + hasSource("m") + " || " + someContainer(func(c string) string {
		return some(c+".mounts", "n", "has(n.name) && n.name == m.name && "+hasSource("n"))
	})
	const undefined = "a mount with no source must have the name of a mount that has one"
	refuseField(s, "mounts", every("self.mounts", "m", defined), undefined)
	for _, list := range otherContainers {
		// With more, this rule could take more steps than the API server allows one.
		edit(s, list, func(s *schema) { edit(element(s), "mounts", maxItems(20)) })
		refuseField(s, list, every("self."+list, "c", every("c.mounts", "m", defined)), undefined)
	}

	for _, target := range []struct{ resource, unused string }{
		{"cpu", "!has(self.autoscaling.cpuUtilization) && (has(self.autoscaling.memoryUtilization) || self.autoscaling.?metrics[?0].hasValue())"},
		{"memory", "!has(self.autoscaling.memoryUtilization)"},
	} {
		requested := func(c string) string {
			// The compiler does not know these maps, whose values have no type, but their keys can be looked up.
			return fmt.Sprintf("(dyn(%[1]s).?resources.requests.%[2]s.hasValue() || dyn(%[1]s).?resources.limits.%[2]s.hasValue())", c, target.resource)
		}
		forbidField(s, "autoscaling."+target.resource+"Utilization",
			"!has(self.autoscaling) || "+target.unused+" || "+requested("self")+" && "+every("self.sidecars", "c", requested("c")),
			"scaling on "+target.resource+" needs resources.requests."+target.resource+" on the main container and on every sidecar")
	}
}

// restrictedRules are also what the platform's floor enforces. Package
// validation finds them by the word 'restricted' in the rule.
func restrictedRules(s *schema) {
	const unrestricted = "self.?security.profile.orValue('') != 'restricted' || "
	for _, rule := range []struct{ field, condition, message string }{
		{"runAsUser", "%s != 0", "must not be 0"},
		{"runAsNonRoot", "%s", "must not be false"},
		{"allowPrivilegeEscalation", "!%s", "must not be true"},
		{"capabilities", every("%[1]s.add", "name", "name == 'NET_BIND_SERVICE'"), "may add only NET_BIND_SERVICE"},
	} {
		allowed := func(c string) string {
			value := c + ".security." + rule.field
			return "!has(" + value + ") || " + fmt.Sprintf(rule.condition, value)
		}
		message := rule.message + " under the restricted profile"
		forbidField(s, "security."+rule.field, unrestricted+allowed("self"), message)
		for _, list := range otherContainers {
			forbidField(s, list, unrestricted+every("self."+list, "c", "!has(c.security) || "+allowed("c")), "security."+rule.field+" "+message)
		}
	}
}

// sizeRules count the characters of the fields that can grow large. The count is
// never more than the bytes of JSON that package validation counts, so these
// rules refuse nothing that it would accept.
func sizeRules(s *schema) {
	entries := func(m string) string { return sum(m, "k", "size(k) + size("+m+"[k]) + 6") }
	overContainers := func(size func(container string) string) string {
		return size("self") + " + " + sum("self.initContainers", "c", size("c")) + " + " + sum("self.sidecars", "c", size("c"))
	}
	files := overContainers(func(c string) string { return sum(c+".mounts", "m", entries("m.files")) })
	rest := strings.Join([]string{
		overContainers(func(c string) string {
			return sum(c+".command", "a", "size(a) + 3") + " + " + sum(c+".args", "a", "size(a) + 3") + " + " +
				sum(c+".env", "e", "size(e.name) + 12 + (has(e.value) && size(e.value) > 0 ? size(e.value) + 11 : 0)")
		}),
		entries("self.podAnnotations"),
		"(has(self.service) ? " + entries("self.service.annotations") + " : 0)",
		"(has(self.serviceAccount) ? " + entries("self.serviceAccount.annotations") + " : 0)",
		sum("self.routes", "r", entries("r.annotations")),
	}, " + ")
	refuseUnless(s, fmt.Sprintf("%s + %s <= %d", files, rest, v1alpha1.MaxSpecBytes),
		fmt.Sprintf("too large: the size limit is %d KiB with the inline files of all mounts; move large files to a ConfigMap", v1alpha1.MaxSpecBytes>>10))
	refuseUnless(s, fmt.Sprintf("%s <= %d", rest, v1alpha1.MaxSpecBytesWithoutFiles),
		fmt.Sprintf("too large: the size limit is %d KiB apart from inline files; move long env values, args and annotations to files or a ConfigMap", v1alpha1.MaxSpecBytesWithoutFiles>>10))
}
