package main

import (
	"fmt"
	"strings"
)

// In these rules p is an additional or sidecar port, and q any other port.

func portName(p string) string {
	if p == "self.port" {
		return "self.port.?name.orValue('http')"
	}
	return p + ".?name.orValue('')"
}

func servicePort(p string) string {
	return fmt.Sprintf("%[1]s.?servicePort.orValue(%[1]s.containerPort)", p)
}

func exposed(p string) string {
	if p == "self.port" {
		return "true"
	}
	return "has(self.port) && " + p + ".?expose.orValue(true)"
}

func portRules(s *schema) {
	unique(s, "port names must be unique, and the main port's is http unless it has another", "has(p.name)",
		func(q string) string { return "p.name == " + portName(q) })
	unique(s, "each containerPort may appear only once, even as TCP and UDP, because Metacontroller's dynamic apply cannot update such a pair", "true",
		func(q string) string { return "p.containerPort == " + q + ".containerPort" })
	unique(s, "each servicePort (by default the containerPort) may appear only once, even as TCP and UDP, because Metacontroller's dynamic apply cannot update such a pair", exposed("p"),
		func(q string) string { return servicePort("p") + " == " + servicePort(q) + " && " + exposed(q) })
	unique(s, "each nodePort may appear only once", "has(p.nodePort)",
		func(q string) string { return "has(" + q + ".nodePort) && p.nodePort == " + q + ".nodePort" })

	const onNodes = "self.?service.type.orValue('ClusterIP') != 'ClusterIP'"
	const needsType = "a nodePort needs an exposed port and service.type NodePort or LoadBalancer"
	allowed := "!has(p.nodePort) || " + exposed("p") + " && " + onNodes
	refuseField(s, "port.nodePort", "!has(self.port) || !has(self.port.nodePort) || "+onNodes, needsType)
	refuseField(s, "additionalPorts", every("self.additionalPorts", "p", allowed), needsType)
	refuseField(s, "sidecars", every("self.sidecars", "c", every("c.ports", "p", allowed)), needsType)

	tcp := func(q string) string { return q + ".?protocol.orValue('TCP') == 'TCP'" }
	routed := func(q string) string { return "r.port == " + portName(q) + " && " + tcp(q) + " && " + exposed(q) }
	named := routed("self.port") + " || " + some("self.additionalPorts", "q", routed("q")) + " || " + some("self.sidecars", "c", some("c.ports", "q", routed("q")))
	refuseField(s, "routes", "!has(self.port) || "+every("self.routes", "r", "has(r.port) ? "+named+" : "+tcp("self.port")),
		"a route's port must be the name of a TCP port that the Service has, and is the main port by default")
}

// unique refuses a port p for which the condition applies holds, if same finds it
// equal to an earlier port q. The main port comes first, then the additional
// ones, then the sidecars'.
func unique(s *schema, message, applies string, same func(q string) string) {
	notMain := "!(has(self.port) && " + same("self.port") + ")"
	onceIn := func(list string) string { return list + ".exists_one(q, " + same("q") + ")" }
	unless := "!(" + applies + ") || "
	refuseField(s, "additionalPorts", every("self.additionalPorts", "p", unless+notMain+" && "+onceIn("self.additionalPorts")), message)
	refuseField(s, "sidecars", every("self.sidecars", "c", every("c.ports", "p", unless+strings.Join([]string{
		notMain,
		"!" + some("self.additionalPorts", "q", same("q")),
		onceIn("c.ports"),
		"self.sidecars.exists_one(o, " + some("o.ports", "q", same("q")) + ")",
	}, " && "))), message)
}

func probeRules(s *schema) {
	probePorts(s, "has(self.port)", func(port string) string {
		return "has(self.port) && " + portName("self.port") + " == " + port + " || " + hasPortNamed("self.additionalPorts", port)
	})
	edit(s, "sidecars", func(s *schema) { ownProbePorts(element(s)) })
}

func hasPortNamed(list, name string) string { return some(list, "q", "has(q.name) && q.name == "+name) }

// ownProbePorts is [probePorts] for a container that has one list of ports.
func ownProbePorts(container *schema) {
	probePorts(container, "self.?ports[?0].hasValue()", func(port string) string { return hasPortNamed("self.ports", port) })
}

// probePorts makes sure that each of a container's probes has a port.
func probePorts(container *schema, hasDefault string, isNamed func(port string) string) {
	for _, name := range []string{"readiness", "liveness", "startup"} {
		// ifOn takes a condition on p, the probe, which counts only if it exists and is on.
		ifOn := func(condition string) string {
			return fmt.Sprintf("self.?probes.?%s.optMap(p, p.?disabled.orValue(false) || %s).orValue(true)", name, condition)
		}
		requireField(container, "probes."+name, ifOn(hasDefault+" || has(p.exec) || p.?httpGet.port.hasValue() || p.?tcpSocket.port.hasValue() || p.?grpc.port.hasValue()"),
			"needs exec or a port number, since the container has no port to default to")
		for _, check := range []string{"httpGet", "tcpSocket"} {
			refuseField(container, "probes."+name+"."+check+".port", ifOn("type(p.?"+check+".port.orValue(0)) == int || "+isNamed("p."+check+".port")),
				"must be a number, or the name of one of this container's ports")
		}
	}
}
