package rollout

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// Containers and processes have separate sets of names. These prefixes tell two of one name apart.
const (
	containerPrefix = "container/"
	processPrefix   = "process/"
	mainProcess     = processPrefix + v1alpha1.ProcessMain
)

// imageField is a place in a spec that can name an image.
type imageField struct {
	// names are what a user may call it, with their prefixes.
	names []string
	// pointer is its JSON pointer.
	pointer string
	// image is empty for a process that inherits the main one.
	image string
}

// imageFields returns the main container's first. A canary's checks all have one name.
func imageFields(spec *v1alpha1.ApplicationSpec) []imageField {
	fields := []imageField{{[]string{mainProcess, containerPrefix + cmp.Or(spec.ContainerName, "application")}, "/spec/image", spec.Image}}
	add := func(name, image, format string, args ...any) {
		fields = append(fields, imageField{[]string{name}, "/spec/" + fmt.Sprintf(format, args...) + "/image", image})
	}
	for i, container := range spec.InitContainers {
		add(containerPrefix+container.Name, container.Image, "initContainers/%d", i)
	}
	for i, container := range spec.Sidecars {
		add(containerPrefix+container.Name, container.Image, "sidecars/%d", i)
	}
	if spec.Migration != nil {
		add(processPrefix+v1alpha1.ProcessMigration, spec.Migration.Image, "migration")
	}
	if spec.PostMigration != nil {
		add(processPrefix+v1alpha1.ProcessPostMigration, spec.PostMigration.Image, "postMigration")
	}
	for i, worker := range spec.Workers {
		add(processPrefix+worker.Name, worker.Image, "workers/%d", i)
	}
	for i, schedule := range spec.Schedules {
		add(processPrefix+schedule.Name, schedule.Image, "schedules/%d", i)
	}
	if spec.Rollout != nil && spec.Rollout.Canary != nil {
		for i, step := range spec.Rollout.Canary.Steps {
			if step.Check != nil {
				add(processPrefix+v1alpha1.ProcessCheck, step.Check.Image, "rollout/canary/steps/%d/check", i)
			}
		}
	}
	return fields
}

// ImageNames lists a spec's containers and processes, with a prefix only where one is needed.
func ImageNames(spec *v1alpha1.ApplicationSpec) []string {
	fields := imageFields(spec)
	var names []string
	for _, field := range fields {
		for _, name := range field.names {
			if short := withoutPrefix(name); len(named(fields, short)) == 1 {
				name = short
			}
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// named returns the full name of each container or process that a user may mean.
func named(fields []imageField, name string) []string {
	var found []string
	for _, field := range fields {
		if slices.ContainsFunc(field.names, func(full string) bool { return name == full || name == withoutPrefix(full) }) {
			found = append(found, field.names[0])
		}
	}
	return slices.Compact(found)
}

func withoutPrefix(name string) string {
	_, short, _ := strings.Cut(name, "/")
	return short
}

// Assignment gives a container or a process an image.
type Assignment struct{ Name, Image string }

// ParseAssignment reads NAME=IMAGE, or IMAGE for the main container.
func ParseAssignment(argument string) (Assignment, error) {
	name, image, hasName := strings.Cut(argument, "=")
	if !hasName {
		name, image = mainProcess, argument
	}
	// The API server would take most of these, and they are what a pipeline's unset variable leaves.
	parts := strings.Split(strings.NewReplacer(":", "/", "@", "/").Replace(image), "/")
	if name == "" || slices.Contains(parts, "") {
		return Assignment{}, fmt.Errorf("%q has an empty part: write IMAGE or NAME=IMAGE, such as proxy=envoy:1.31", argument)
	}
	return Assignment{name, image}, nil
}

// imageEdit is a field, and the image that it is to have.
type imageEdit struct {
	imageField
	to string
}

// planImages returns the edits that the assignments call for, and the fields that are left
// with another tag of the main image. What has the main container's very image follows it,
// or new code would run beside old migrations.
func planImages(spec *v1alpha1.ApplicationSpec, assignments []Assignment) (edits []imageEdit, leftBehind []imageField, _ error) {
	fields, asked := imageFields(spec), map[string]string{}
	for _, a := range assignments {
		switch found := named(fields, a.Name); {
		case len(found) == 0:
			return nil, nil, fmt.Errorf("no container or process is named %q: use one of %s", a.Name, strings.Join(ImageNames(spec), ", "))
		case len(found) > 1:
			return nil, nil, fmt.Errorf("%[1]q is both a container and a process: write %[2]s%[1]s or %[3]s%[1]s", a.Name, containerPrefix, processPrefix)
		case cmp.Or(asked[found[0]], a.Image) != a.Image:
			return nil, nil, errors.New(withoutPrefix(found[0]) + " is given two images")
		default:
			asked[found[0]] = a.Image
		}
	}
	main := cmp.Or(asked[mainProcess], spec.Image)
	for _, field := range fields {
		to, isAsked := asked[field.names[0]]
		switch {
		case !isAsked && field.image == spec.Image:
			to = main
		case !isAsked:
			if main != spec.Image && field.image != main && repository(field.image) == repository(spec.Image) {
				leftBehind = append(leftBehind, field)
			}
			continue
		}
		if to != cmp.Or(field.image, main) {
			edits = append(edits, imageEdit{field, to})
		}
	}
	return edits, leftBehind, nil
}

// repository is an image without its tag and digest.
func repository(image string) string {
	image, _, _ = strings.Cut(image, "@")
	if colon := strings.LastIndex(image, ":"); colon > strings.LastIndex(image, "/") {
		return image[:colon]
	}
	return image
}
