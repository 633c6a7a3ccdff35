package importer_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/internal/importer"
)

func TestARepeatedVariableKeepsItsValue(t *testing.T) {
	const secret, optional = "valueFrom: {secretKeyRef: {name: s, key: k}}", "valueFrom: {secretKeyRef: {name: s, key: k, optional: true}}"
	for name, test := range map[string]struct{ env, want, says string }{
		"appended to":     {"{name: OPTS, value: -Xmx1g}, {name: OPTS, value: $(OPTS) -Ddebug}", "OPTS=-Xmx1g -Ddebug", "env[0]: changed: is written into"},
		"replaced":        {"{name: A, value: a}, {name: A, value: b}", "A=b", "env[0]: changed: is left out"},
		"read in between": {"{name: A, value: a}, {name: B, value: $(A)}, {name: A, value: b}", "B=a; A=b", "env[0]: changed"},
		"escaped":         {"{name: A, value: a}, {name: A, value: $$(A) $$$(A)}", "A=$$(A) $$a", "env[0]: changed"},
		"from envFrom":    {"{name: PATH, value: '$(PATH):/a'}, {name: PATH, value: '$(PATH):/b'}", "PATH=$(PATH):/a:/b", "env[0]: changed"},
		"from a Secret":   {"{name: A, " + secret + "}, {name: A, value: $(A)!}", "A_BEFORE_1=; A=$(A_BEFORE_1)!", "env[0]: changed: is now A_BEFORE_1"},
		"a fallback":      {"{name: A, value: a}, {name: A, " + optional + "}", "A=", "env[0]: not carried over: is no longer the value for a missing key"},
		"optional, read":  {"{name: A, " + optional + "}, {name: A, value: $(A)!}", "A_BEFORE_1=; A=$(A_BEFORE_1)!", "env[0]: not carried over: is now A_BEFORE_1"},
	} {
		t.Run(name, func(t *testing.T) {
			result := importEnv(t, "["+test.env+"]")
			var got []string
			for _, variable := range result.Applications[0].Spec.Env {
				got = append(got, variable.Name+"="+variable.Value)
			}
			assert.Equal(t, test.want, strings.Join(got, "; "))
			assert.Contains(t, fmt.Sprint(result.Findings), test.says)
		})
	}
}

func TestAValueThatDoublesIsNotWrittenOut(t *testing.T) {
	result := importEnv(t, "[{name: A, value: a}"+strings.Repeat(", {name: A, value: $(A)$(A)}", 40)+"]")
	assert.Less(t, len(result.Applications[0].Spec.Env), 10)
}

func TestTheContainerSeesTheSameEnvironment(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	names := []string{"A", "B", "C", "A_BEFORE_1"}
	pieces := []string{"$(A)", "$(A)", "$(B)", "$(C)", "$(A_BEFORE_1)", "$$", "$", "(", "A", ")", "$(", "x"}
	for range 1000 {
		env := make([]corev1.EnvVar, 2+random.IntN(7))
		for i := range env {
			if env[i].Name = names[random.IntN(1+random.IntN(len(names)))]; random.IntN(6) == 0 {
				env[i].ValueFrom = &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: "s"}, Key: fmt.Sprint("k", i)}}
				continue
			}
			for range random.IntN(5) {
				env[i].Value += pieces[random.IntN(len(pieces))]
			}
		}
		text, err := json.Marshal(env)
		require.NoError(t, err)
		imported := importEnv(t, string(text)).Applications[0].Spec.Env
		had, has := runtimeEnv(env), runtimeEnv(imported)
		for name := range has {
			if strings.Contains(name, "_BEFORE_") && !slices.ContainsFunc(env, func(v corev1.EnvVar) bool { return v.Name == name }) {
				delete(has, name)
			}
		}
		require.Equal(t, had, has, "%s", text)
	}
}

func importEnv(t *testing.T, env string) *importer.Result {
	t.Helper()
	result, err := importer.Import(read(t, deployment("shop", "shop", "", "env: "+env)), settings.Settings{})
	require.NoError(t, err)
	require.Len(t, result.Applications, 1, result.Findings)
	return result
}

// runtimeEnv works out the variables as the kubelet does, in a container that gets B from envFrom.
func runtimeEnv(env []corev1.EnvVar) map[string]string {
	values := map[string]string{"B": "<envFrom $(A)>"}
	for _, variable := range env {
		if from := variable.ValueFrom; from != nil {
			values[variable.Name] = "<$$ " + from.SecretKeyRef.Key + ">"
			continue
		}
		var value strings.Builder
		for rest := variable.Value; rest != ""; {
			switch end := strings.IndexByte(rest, ')'); {
			case strings.HasPrefix(rest, "$$"):
				value.WriteByte('$')
				rest = rest[2:]
			case strings.HasPrefix(rest, "$(") && end >= 0:
				known, ok := values[rest[2:end]]
				if !ok {
					known = rest[:end+1]
				}
				value.WriteString(known)
				rest = rest[end+1:]
			default:
				value.WriteByte(rest[0])
				rest = rest[1:]
			}
		}
		values[variable.Name] = value.String()
	}
	return values
}
