package main

import "fmt"

// checks are what a `+apphook:check=NAME` marker adds to a field's schema. They
// say what controller-gen's markers cannot: a rule that many fields share, or
// one inside a map's values or a type borrowed from Kubernetes.
var checks = map[string]func(*schema){
	"dnsLabel":      text(63, matches(dnsLabel), "must be lower-case letters, digits or '-', and start and end with a letter or digit"),
	"serviceName":   text(63, matches(serviceName), serviceNameMessage),
	"objectName":    text(253, matches(dnsName), "must be "+dnsNameTitle),
	"qualifiedName": text(317, isQualifiedName("self"), "must be a name such as h2c, or one with a domain such as kubernetes.io/h2c"),
	"portName": text(15, matches(`[a-z0-9](-?[a-z0-9])*`)+" && self.matches('[a-z]')",
		"must be lower-case letters and digits, with at least one letter and with single '-' between them"),
	"host": text(253, matches(`([*]|([*][.])?`+dnsName+`)`)+" && !self.matches('^[0-9]+([.][0-9]+){3}$')",
		"must be a lower-case host name such as shop.example.com or *.example.com, with no scheme or port, and not an IP address"),
	"cidr": func(s *schema) {
		element(s).MaxLength = new(int64(43))
		refuseUnless(element(s), "isCIDR(self) && string(cidr(self).masked()) == self", "must be a network in its shortest form, such as 10.0.0.0/8 or 2001:db8::/32")
	},
	"image":          pattern(`[!-~]*`, "the name of an image, such as nginx:1.27, with no spaces"),
	"processName":    processName,
	"cron":           cron,
	"timeZone":       timeZone,
	"portOrName":     portOrName,
	"countOrPercent": countOrPercent,

	"labels":      labels,
	"ownLabels":   ownLabels,
	"annotations": annotations,

	"env":          env,
	"envFrom":      envFrom,
	"lifecycle":    lifecycle,
	"headers":      headers,
	"resources":    resources,
	"capabilities": capabilities,
	"volume":       volume,
	"selectors":    selectors,
	"tolerations":  tolerations,
	"dnsConfig":    dnsConfig,
	"hostAliases":  hostAliases,
	"ipAddress":    ipAddress,
	"behavior":     behavior,
	"metrics":      metrics,
	"routes":       routes,

	"spec": spec,
}

const (
	// These allow what Kubernetes' own patterns do. They are shorter, because the CRD has each many times.
	dnsLabel    = `[a-z0-9]+(-+[a-z0-9]+)*`
	dnsName     = `[a-z0-9]+(([.]|-+)[a-z0-9]+)*`
	serviceName = `[a-z]([-a-z0-9]*[a-z0-9])?`
	labelValue  = `[^\W_]([-\w.]{0,61}[^\W_])?`

	dnsNameTitle = "lower-case letters, digits, '-' or '.', and start and end with a letter or digit"
	keyTitle     = "at most 63 letters, digits, '-', '_' or '.', start and end with a letter or digit, and may follow a domain and '/'"

	keyMessage         = "a key must be a name of at most 63 characters, such as team or example.com/team"
	serviceNameMessage = "must be at most 63 lower-case letters, digits or '-', start with a letter and end with a letter or digit"
)

// applyChecks follows the markers of a struct and of the structs in it.
func (t goTypes) applyChecks(kind string, root *schema) {
	t.walkFields(kind, root, nil, func(field goField, property *schema, _ place) {
		if check, known := checks[field.check]; known {
			check(property)
		} else if field.check != "" {
			panic(fmt.Sprintf("%s: +apphook:check=%s is not in checks.go", field.id(), field.check))
		}
	})
}

func matches(pattern string) string { return "self.matches('^" + pattern + "$')" }

func isQualifiedName(value string) string {
	return value + ".matches(r'^(" + dnsName + "/)?" + labelValue + "$')"
}

// text checks a string. An empty one counts as left out, as it does in Go.
func text(maxLength int64, rule, message string) func(*schema) {
	return func(s *schema) {
		s.MaxLength = &maxLength
		refuseUnless(s, "size(self) == 0 || "+rule, message)
	}
}

// A schema's bounds apply to an int-or-string's numbers, and its pattern to its strings.
func portOrName(s *schema) {
	between(1, 65535)(s)
	s.MaxLength = new(int64(15))
	pattern(`(\d+-)*\d*[a-z](-?[a-z0-9])*`, "a port's number without quotes, or its name")(s)
}

func countOrPercent(s *schema) {
	between(0, 1<<31-1)(s)
	pattern(`(100|[1-9]?[0-9])%`, "a number from 0, or a percentage from 0% to 100%")(s)
}

func labels(s *schema) {
	s.MaxProperties = new(int64(64))
	isLabelValue(s)
	refuseUnless(s, "self.all(k, "+isQualifiedName("k")+")", keyMessage)
}

func ownLabels(s *schema) {
	labels(s)
	refuseUnless(s, "self.all(k, !k.startsWith('platform.shubforge.dev/') && !(k in ['controller-uid', 'pod-template-hash']))",
		"may not set platform.shubforge.dev/*, controller-uid or pod-template-hash, which selectors rely on")
}

func annotations(s *schema) {
	s.MaxProperties = new(int64(64))
	refuseUnless(s, "self.all(k, "+isQualifiedName("k.lowerAscii()")+")", keyMessage)
	refuseUnless(s, "self.all(k, !k.startsWith('platform.shubforge.dev/'))", "may not set platform.shubforge.dev/*, which is the platform's")
}
