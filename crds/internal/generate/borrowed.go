package main

import "strings"

// Kubernetes checks its own types in Go, so their schemas allow nearly
// anything. These checks refuse at admission what it would refuse in a child.

// tightenBorrowed applies the checks that hold wherever a type appears.
func tightenBorrowed(root *schema) {
	walk(root, func(s *schema) {
		// The hook could not read a quantity such as 1e1.5, and none may be negative.
		if isQuantity(s) {
			pattern(`[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?`,
				"a quantity of 0 or more, such as 250m, 2 or 512Mi")(s)
			s.Minimum = new(0.0)
		}
		// Kubernetes makes a reference's name optional only for the sake of old clients.
		if name := s.Properties["name"]; name.Default != nil && string(name.Default.Raw) == `""` {
			edit(s, "name", func(name *schema) { name.Default = nil })
			nameOfObject(s, "name")
		}
	})
}

func isQuantity(s *schema) bool { return strings.Contains(s.Pattern, "[KMGTPE]i") }

// fractions lets quantities be bare decimals, as in `cpu: 0.5`. A CRD has no type for
// "number or string", so they get none, and CEL can then read neither them nor a map of them.
func fractions(s *schema) {
	walk(s, func(s *schema) {
		if isQuantity(s) {
			s.XIntOrString, s.XPreserveUnknownFields = false, new(true)
			s.AnyOf = []schema{{Type: "number"}, {Type: "string"}}
			// A limit applies only to values of its own type, so whatever is neither a string nor a number is within both.
			s.Not = &schema{MaxLength: new(int64(0)), Maximum: new(-1.0)}
		}
	})
}

func nameOfObject(s *schema, name string) {
	require(s, name)
	edit(s, name, isDNSName, func(s *schema) { s.MaxLength = new(int64(253)) })
}

const (
	envName      = `[ -<>-~]`
	envNameTitle = "printable ASCII without '='"
	qualifiedKey = `(` + dnsName + `/)?` + labelValue
)

var (
	isDNSName    = pattern(dnsName, dnsNameTitle)
	isLabelKey   = pattern(qualifiedKey, keyTitle)
	isLabelValue = pattern("("+labelValue+")?", "at most 63 letters, digits, '-', '_' or '.', and start and end with a letter or digit")
)

func env(s *schema) {
	variable := element(s)
	edit(variable, "name", pattern(envName+"+", envNameTitle))
	edit(variable, "valueFrom", exactlyOne, func(source *schema) {
		editAll(source, "key", pattern(`[-\w.]+`, "letters, digits, '-', '_' or '.'"))
		editAll(source, "apiVersion", oneOf("v1"))
		editAll(source, "fieldPath", pattern(`(metadata[.](name|namespace|uid|(labels|annotations)\['.+'\])|spec[.](nodeName|serviceAccountName)|status[.](hostIP|podIP)s?)`,
			"metadata.name, metadata.namespace, metadata.uid, metadata.labels['key'], metadata.annotations['key'], spec.nodeName, spec.serviceAccountName, status.hostIP(s) or status.podIP(s)"))
		editAll(source, "resource", pattern(`(limits|requests)[.](cpu|memory|ephemeral-storage|hugepages-.+)`,
			"limits. or requests. and then cpu, memory, ephemeral-storage or hugepages-<size>"))
	})
	forbidField(variable, "valueFrom", "!has(self.valueFrom) || self.?value.orValue('') == ''", "may not be set together with value")
}

func envFrom(s *schema) {
	edit(element(s), "prefix", pattern(envName+"*", envNameTitle))
	refuseUnless(element(s), "has(self.configMapRef) != has(self.secretRef)", "must have exactly one of configMapRef and secretRef")
}

func lifecycle(s *schema) {
	for _, hook := range []string{"postStart", "preStop"} {
		edit(s, hook, exactlyOne)
	}
	editAll(s, "exec", func(s *schema) { require(s, "command") })
	editAll(s, "command", func(s *schema) { s.MinItems = new(int64(1)) })
	editAll(s, "port", portOrName)
	editAll(s, "scheme", oneOf("HTTP", "HTTPS"))
	editAll(s, "seconds", between(0, 1<<31-1))
	editAll(s, "httpHeaders", headers, func(s *schema) { s.XListType, s.XListMapKeys = new("map"), []string{"name"} })
}

func headers(s *schema) { edit(element(s), "name", pattern(`[-A-Za-z0-9]+`, "letters, digits or '-'")) }

// resources leaves the names, and requests above their limits, to package validation: see [fractions].
func resources(s *schema) {
	fractions(s)
	for _, list := range []string{"requests", "limits"} {
		edit(s, list, func(s *schema) { s.MaxProperties = new(int64(16)) })
	}
}

func capabilities(s *schema) { edit(s, "add", maxItems(64)) }

func volume(s *schema) {
	for _, name := range []string{"secretName", "claimName"} {
		if _, ok := s.Properties[name]; ok {
			nameOfObject(s, name)
		}
	}
	editAll(s, "defaultMode", between(0, 0o777))
	editAll(s, "mode", between(0, 0o777))
	editAll(s, "expirationSeconds", between(600, 1<<32))
	editAll(s, "sources", func(s *schema) { exactlyOne(element(s)) })
	editAll(s, "driver", pattern(strings.ReplaceAll(dnsName, "a-z", "A-Za-z"), "a driver's name, such as secrets-store.csi.k8s.io"))
	// A path is relative, does not start with .. and has no .. in it.
	const segment = `[.]?[^/.][^/]*|[.]`
	editAll(s, "path", pattern(`(`+segment+`)(/(`+segment+`|[.][.][^/]+)?)*`, "a relative path without '..'"))
}

// selectors checks label selectors, and the scheduling rules that are made of them.
func selectors(s *schema) {
	editAll(s, "matchLabels", isLabelValue)
	editAll(s, "key", isLabelKey)
	editAll(s, "topologyKey", isLabelKey)
	editAll(s, "operator", oneOf("In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"))
	editAll(s, "matchExpressions", func(s *schema) {
		refuseField(element(s), "values", "self.?values[?0].hasValue() != (self.operator in ['Exists', 'DoesNotExist'])",
			"must be empty for Exists and DoesNotExist, and only for those")
	})
	editAll(s, "weight", between(1, 100))
	editAll(s, "maxSkew", between(1, 1<<31-1))
	editAll(s, "minDomains", between(1, 1<<31-1))
	editAll(s, "whenUnsatisfiable", oneOf("DoNotSchedule", "ScheduleAnyway"))
	editAll(s, "nodeAffinityPolicy", oneOf("Honor", "Ignore"))
	editAll(s, "nodeTaintsPolicy", oneOf("Honor", "Ignore"))
}

func tolerations(s *schema) {
	toleration := element(s)
	edit(toleration, "key", pattern("("+qualifiedKey+")?", keyTitle))
	edit(toleration, "value", isLabelValue)
	edit(toleration, "operator", oneOf("", "Equal", "Exists", "Gt", "Lt"))
	edit(toleration, "effect", oneOf("", "NoSchedule", "PreferNoSchedule", "NoExecute"))
	refuseField(toleration, "operator", "self.?operator.orValue('') == 'Exists' ? self.?value.orValue('') == '' : self.?key.orValue('') != ''",
		"Exists takes no value, and any other operator needs a key")
	refuseField(toleration, "effect", "!has(self.tolerationSeconds) || self.?effect.orValue('') == 'NoExecute'", "must be NoExecute with tolerationSeconds")
}

func dnsConfig(s *schema) {
	edit(s, "nameservers", maxItems(3), ipAddress)
	edit(s, "searches", maxItems(32))
	edit(s, "options", func(s *schema) {
		require(element(s), "name")
		edit(element(s), "name", pattern(".+", "an option's name, such as ndots"))
	})
}

func hostAliases(s *schema) {
	edit(element(s), "ip", ipAddress)
	edit(element(s), "hostnames", isDNSName)
}

func ipAddress(s *schema) {
	element(s).MaxLength = new(int64(45))
	refuseUnless(element(s), "isIP(self)", "must be an IP address")
}

func behavior(s *schema) {
	fractions(s)
	editAll(s, "selectPolicy", oneOf("Max", "Min", "Disabled"))
	editAll(s, "stabilizationWindowSeconds", between(0, 3600))
	editAll(s, "type", oneOf("Pods", "Percent"))
	editAll(s, "value", between(1, 1<<31-1))
	editAll(s, "periodSeconds", between(1, 1800))
}

// metrics leaves the rules across a metric's fields to package validation.
func metrics(s *schema) {
	fractions(s)
	typeAndOneMore := func(s *schema) { element(s).MaxProperties = new(int64(2)) }
	typeAndOneMore(s)
	editAll(s, "target", typeAndOneMore)
	editAll(s, "averageUtilization", func(s *schema) { s.Minimum = new(1.0) })
	edit(element(s), "type", oneOf("Resource", "ContainerResource", "Pods", "Object", "External"))
}
