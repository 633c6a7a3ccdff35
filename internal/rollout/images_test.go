package rollout

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"sigs.k8s.io/yaml"

	"github.com/apphook/apphook/crds"
	"github.com/apphook/apphook/crds/v1alpha1"
)

const everyImage = `
image: shop:1
containerName: server
initContainers: [{name: migrate, image: "shop:1"}]
sidecars: [{name: proxy, image: "proxy:1"}]
migration: {image: "shop:1"}
postMigration: {}
workers: [{name: mail, image: "shop:0"}, {name: index}]
schedules: [{name: digest, image: "shop:1"}]
rollout: {canary: {steps: [{check: {image: "smoke:1"}}, {weight: 5}, {check: {}}]}}`

func specOf(t *testing.T, text string) *v1alpha1.ApplicationSpec {
	t.Helper()
	var spec v1alpha1.ApplicationSpec
	require.NoError(t, yaml.UnmarshalStrict([]byte(text), &spec))
	return &spec
}

func TestPlanImages(t *testing.T) {
	const followers = "/spec/image=shop:2 /spec/initContainers/0/image=shop:2 /spec/migration/image=shop:2"
	for arguments, want := range map[string]string{
		"shop:2":                     followers + " /spec/schedules/0/image=shop:2 behind:process/mail",
		"server=shop:2 main=shop:2":  followers + " /spec/schedules/0/image=shop:2 behind:process/mail",
		"shop:2 digest=shop:1":       followers + " behind:process/mail",
		"shop:2 index=shop:2":        followers + " /spec/schedules/0/image=shop:2 behind:process/mail",
		"shop:2 index=shop:1":        followers + " /spec/workers/1/image=shop:1 /spec/schedules/0/image=shop:2 behind:process/mail",
		"shop:2 mail=shop:2":         followers + " /spec/workers/0/image=shop:2 /spec/schedules/0/image=shop:2",
		"shop:1 post-migrate=shop:1": "",
		"proxy=proxy:2":              "/spec/sidecars/0/image=proxy:2",
		"process/migrate=flyway":     "/spec/migration/image=flyway",
		"container/migrate=flyway":   "/spec/initContainers/0/image=flyway",
		"check=smoke:2":              "/spec/rollout/canary/steps/0/check/image=smoke:2 /spec/rollout/canary/steps/2/check/image=smoke:2",

		"migrate=flyway":       `"migrate" is both a container and a process: write container/migrate or process/migrate`,
		"shop:2 server=shop:3": "main is given two images",
		"*=shop:2": `no container or process is named "*": use one of ` +
			"main, server, container/migrate, proxy, process/migrate, post-migrate, mail, index, digest, check",
	} {
		var assignments []Assignment
		for argument := range strings.FieldsSeq(arguments) {
			assignment, err := ParseAssignment(argument)
			require.NoError(t, err)
			assignments = append(assignments, assignment)
		}
		edits, leftBehind, err := planImages(specOf(t, everyImage), assignments)
		var got []string
		for _, edit := range edits {
			got = append(got, edit.pointer+"="+edit.to)
		}
		for _, field := range leftBehind {
			got = append(got, "behind:"+field.names[0])
		}
		if err != nil {
			got = append(got, err.Error())
		}
		assert.Equal(t, want, strings.Join(got, " "), arguments)
	}
}

func TestEveryImageOfTheSchemaCanBeSet(t *testing.T) {
	schema, err := yaml.YAMLToJSON([]byte(crds.Application))
	require.NoError(t, err)
	const inStatus, secondCheck = 1, 1
	fields := imageFields(specOf(t, strings.Replace(everyImage, ", {name: index}", "", 1)))
	assert.Len(t, fields, strings.Count(string(schema), `"image":{`)-inStatus+secondCheck, "add the new field to imageFields")
}

func TestWhatAnUnsetVariableLeavesIsRefused(t *testing.T) {
	for _, argument := range []string{"", "proxy=", "=shop:2", "shop:", "shop@", "shop@sha256:", "shop:@sha256:ab", "/shop:2", "example.com/:2"} {
		_, err := ParseAssignment(argument)
		assert.ErrorContains(t, err, "has an empty part", argument)
	}
	_, err := ParseAssignment("localhost:5000/team/shop:2@sha256:ab")
	assert.NoError(t, err)
}

func TestRepository(t *testing.T) {
	for _, image := range []string{"localhost:5000/shop", "localhost:5000/shop:2", "localhost:5000/shop@sha256:ab", "localhost:5000/shop:2@sha256:ab"} {
		assert.Equal(t, "localhost:5000/shop", repository(image))
	}
}

// FuzzSetImage holds that arguments are either refused or met by the edits, which is what --wait relies on.
func FuzzSetImage(f *testing.F) {
	for _, arguments := range []string{"shop:2", "shop:2 index=shop:1 check=shop:2", "process/migrate=a@b container/migrate=shop:1", "main=shop:0 mail=shop:1", "=", "a=b=c"} {
		f.Add(arguments)
	}
	f.Fuzz(func(t *testing.T, arguments string) {
		var set SetImage
		for argument := range strings.SplitSeq(strings.ToValidUTF8(arguments, ""), " ") {
			assignment, err := ParseAssignment(argument)
			if err != nil {
				return
			}
			set.Assignments = append(set.Assignments, assignment)
		}
		spec := specOf(t, everyImage)
		edits, _, err := planImages(spec, set.Assignments)
		if err != nil {
			return
		}
		operations := []map[string]string{}
		for _, edit := range edits {
			require.NotEmpty(t, edit.to)
			operations = append(operations, map[string]string{"op": "add", "path": edit.pointer, "value": edit.to})
		}
		patch, err := jsonpatch.DecodePatch(toJSON(t, operations))
		require.NoError(t, err)
		patched, err := patch.Apply(toJSON(t, v1alpha1.Application{Spec: *spec}))
		require.NoError(t, err)
		var app v1alpha1.Application
		require.NoError(t, json.Unmarshal(patched, &app))
		assert.True(t, set.IsIn(&app.Spec))
	})
}

func toJSON(t *testing.T, value any) []byte {
	t.Helper()
	encoded, err := json.Marshal(value)
	require.NoError(t, err)
	return encoded
}
