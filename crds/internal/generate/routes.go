package main

import "fmt"

func routes(s *schema) {
	// A default backend has the place of every host's path /.
	host := func(r string) string {
		return fmt.Sprintf("(has(%[1]s.host) ? %[1]s.host : %[1]s.?defaultBackend.orValue(false) ? '*' : '')", r)
	}
	sameHost := host("a") + " == " + host("b")
	refuseUnless(s, "self.all(a, self.exists_one(b, "+sameHost+" && (has(a.path) ? a.path : '/') == b.?path.orValue('/')))", "each host and path may appear only once")
	refuseUnless(s, "self.all(a, !has(a.tls) || self.all(b, !has(b.tls) || !("+sameHost+") || (has(a.tls.secretName) ? a.tls.secretName : '') == b.tls.?secretName.orValue('')))",
		"the routes of one host must name the same tls.secretName")
	refuseUnless(s, "self.all(a, self.filter(b, "+sameHost+").size() <= 16)", "a host may have at most 16 routes")

	route := element(s)
	const isPattern = "self.?pathType.orValue('') in ['RegularExpression', 'ImplementationSpecific']"
	refuseField(route, "path", "!has(self.path) || "+isPattern+` || self.path.matches('^/([-A-Za-z0-9/._~!$&\'()*+,;=:@]|%[0-9a-fA-F]{2})*$') && !self.path.matches('//|/[.][.]?(/|$)|%2[fF]')`,
		"must be a URL path that starts with '/', with no query, '//', '.' or '..' segment, or %2F")
	// An ingress controller may put the path between quotes in its configuration.
	refuseField(route, "path", "!has(self.path) || !("+isPattern+`) || self.path.matches(r'^/([!#-[\]-~]|\\[!#-~])*$')`,
		"must start with '/', and be ASCII with no space, double quote or unpaired backslash")
	requireField(route, "tls.secretName", "!has(self.tls) || has(self.tls.secretName) || !self.?defaultBackend.orValue(false) && self.?host.orValue('') != '*'",
		"there is no host to name the Secret after")
}
