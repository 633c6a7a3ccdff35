package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// maxInlinedBytes keeps a chain such as A=$(A)$(A) from doubling with each variable.
const maxInlinedBytes = 4 << 10

// expansion matches what the kubelet replaces in a value: an escaped $, or a reference.
var expansion = regexp.MustCompile(`\$\$|\$\([^)]*\)`)

// references returns the names that a value refers to.
func references(value string) (names []string) {
	for _, match := range expansion.FindAllString(value, -1) {
		if match != "$$" {
			names = append(names, match[2:len(match)-1])
		}
	}
	return names
}

func referenceTo(name string) string { return "$(" + name + ")" }

// environment is a container's variables, in which a name may be set more than once.
type environment struct {
	// last is where each name is set for good.
	last map[string]int
	// next is where a variable's name is set again, and uses is how often it is read until then.
	next, uses []int
	// mentioned has every name that is set or referred to.
	mentioned map[string]bool
}

func newEnvironment(c *corev1.Container) *environment {
	e := &environment{last: map[string]int{}, next: make([]int, len(c.Env)), uses: make([]int, len(c.Env)), mentioned: map[string]bool{}}
	for i, variable := range c.Env {
		for _, name := range references(variable.Value) {
			if earlier, ok := e.last[name]; ok {
				e.uses[earlier]++
			}
			e.mentioned[name] = true
		}
		if earlier, ok := e.last[variable.Name]; ok {
			e.next[earlier] = i
		}
		e.last[variable.Name], e.mentioned[variable.Name] = i, true
	}
	for _, word := range slices.Concat(c.Command, c.Args) {
		for _, name := range references(word) {
			e.mentioned[name] = true
		}
	}
	return e
}

// takeEnv sets each name once, as an Application must. An earlier value is written into
// the references that read it, or where that would change it, kept under another name.
func (c *container) takeEnv() []corev1.EnvVar {
	var (
		e            = newEnvironment(c.Container)
		all, env     = take(&c.Env), []corev1.EnvVar(nil)
		replacements = map[string]string{}
	)
	for i, variable := range all {
		variable.Value = expansion.ReplaceAllStringFunc(variable.Value, func(match string) string {
			if replacement, ok := replacements[match]; ok {
				return replacement
			}
			return match
		})
		name, path := variable.Name, c.path.Child("env").Index(i)
		if e.last[name] == i {
			delete(replacements, referenceTo(name))
			env = append(env, variable)
			continue
		}
		outcome, how := Changed, "is left out"
		switch {
		case e.uses[i] == 0:
		case e.canInline(i, variable):
			replacements[referenceTo(name)], how = variable.Value, "is written into the values that refer to it"
		default:
			variable.Name = e.freeName(name)
			replacements[referenceTo(name)], how = referenceTo(variable.Name), "is now "+variable.Name
			env = append(env, variable)
			if isOptional(variable) {
				outcome, how = Lost, how+", which has no other value to fall back on if its key is missing"
			}
		}
		// The kubelet passes over an optional variable whose key is missing, so the earlier value stays.
		if isOptional(all[e.next[i]]) {
			outcome, how = Lost, "is no longer the value for a missing key"
		}
		c.ledger.note(path, outcome, how+", since "+name+" is set again further down")
	}
	return env
}

// canInline reports whether a value expands to the same text inside each value that reads it.
func (e *environment) canInline(i int, variable corev1.EnvVar) bool {
	hasLoneDollar := strings.Contains(expansion.ReplaceAllString(variable.Value, ""), "$")
	return variable.ValueFrom == nil && !hasLoneDollar && e.uses[i]*len(variable.Value) <= maxInlinedBytes &&
		!slices.ContainsFunc(references(variable.Value), func(name string) bool { return i < e.last[name] && e.last[name] < e.next[i] })
}

func (e *environment) freeName(name string) string {
	for n := 1; ; n++ {
		if candidate := fmt.Sprint(name, "_BEFORE_", n); !e.mentioned[candidate] {
			e.mentioned[candidate] = true
			return candidate
		}
	}
}

func isOptional(variable corev1.EnvVar) bool {
	from := ptr.Deref(variable.ValueFrom, corev1.EnvVarSource{})
	return from.ConfigMapKeyRef != nil && ptr.Deref(from.ConfigMapKeyRef.Optional, false) ||
		from.SecretKeyRef != nil && ptr.Deref(from.SecretKeyRef.Optional, false) ||
		from.FileKeyRef != nil && ptr.Deref(from.FileKeyRef.Optional, false)
}
