package main

import (
	"fmt"
	"strings"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// reservedNames are taken by the Application's other children.
var reservedNames = []string{v1alpha1.ProcessMain, v1alpha1.ProcessMigration, v1alpha1.ProcessPostMigration, v1alpha1.ProcessOneOff, v1alpha1.ProcessCanary, v1alpha1.ProcessCheck}

func processName(s *schema) {
	s.MaxLength = new(int64(61))
	pattern(dnsLabel, "lower-case letters, digits or '-', and start and end with a letter or digit")(s)
	refuseUnless(s, "!(self in ['"+strings.Join(reservedNames, "', '")+"'])", "may not be one of the reserved names "+strings.Join(reservedNames, ", "))
}

// processRules are the rules of a spec that concern its workers and schedules.
func processRules(s *schema) {
	refuseField(s, "schedules", every("self.schedules", "s", every("self.workers", "w", "w.name != s.name")), "a schedule may not have the name of a worker")
	edit(s, "workers", func(s *schema) {
		worker := element(s)
		ownProbePorts(worker)
		edit(worker, "ports", func(s *schema) {
			refuseUnless(s, "self.all(p, self.exists_one(q, q.containerPort == p.containerPort))", "each containerPort may appear only once")
		})
	})
}

// childNames refuses a name that would be too long once the Application's is put before it.
func childNames(root *schema) {
	// Kubernetes adds 11 characters to a CronJob's name for each of its Jobs.
	const longest, longestCronJob = 63, 52
	fits := func(length string, limit int) string {
		return fmt.Sprintf("size(self.metadata.name) + 1 + %s <= %d", length, limit)
	}
	for _, list := range []struct {
		field string
		limit int
	}{{"workers", longest}, {"schedules", longestCronJob}} {
		refuseField(root, "spec."+list.field, every("self.spec."+list.field, "p", fits("size(p.name)", list.limit)),
			fmt.Sprintf("a name is too long: with the Application's name and '-' before it, it may have at most %d characters", list.limit))
	}
	for _, job := range []struct{ field, name string }{{"migration", v1alpha1.ProcessMigration}, {"postMigration", v1alpha1.ProcessPostMigration}} {
		forbidField(root, "spec."+job.field, "!has(self.spec."+job.field+") || "+fits(fmt.Sprint(len(job.name)), longest),
			fmt.Sprintf("the Application's name is too long: with -%s after it, it may have at most %d characters", job.name, longest))
	}
	const noCanary = "!has(self.spec.rollout) || !has(self.spec.rollout.canary) || "
	forbidField(root, "spec.rollout.canary", noCanary+fits(fmt.Sprint(len(v1alpha1.ProcessCanary)), longest),
		fmt.Sprintf("the Application's name is too long: with -canary after it, it may have at most %d characters", longest))
	forbidField(root, "spec.service.name", noCanary+"!has(self.spec.service) || !has(self.spec.service.name) || self.spec.service.name != self.metadata.name + '-canary'",
		"is the name of the canary's own Service")
}

// cron allows only what a CronJob does. Kubernetes reads a few odd forms too, such
// as a range from a number to a name.
func cron(s *schema) {
	const months, days = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", "sun|mon|tue|wed|thu|fri|sat"
	field := func(values ...string) string {
		item := "[*?]"
		for _, value := range values {
			item += fmt.Sprintf("|(%[1]s)(-(%[1]s))?", value)
		}
		item = "(" + item + ")(/[1-9][0-9]{0,3})?"
		// The rule adds a space after the last field.
		return "(" + item + ",)*" + item + " +"
	}
	fields := field("[0-5]?[0-9]") + field("[01]?[0-9]|2[0-3]") + field("0?[1-9]|[12][0-9]|3[01]") + field("0?[1-9]|1[0-2]", months) + field("0?[0-6]", days)
	s.MaxLength = new(int64(128))
	refuseUnless(s, "self.matches('^@(yearly|annually|monthly|weekly|daily|midnight|hourly|every ([0-9]{1,4}[hms]){1,3})$') || (self.lowerAscii() + ' ').matches('^"+fields+"$')",
		"must be a cron expression of five fields (minute 0-59, hour 0-23, day 1-31, month 1-12, weekday 0-6), such as '0 3 * * *', or @every 2h, @hourly, @daily, @weekly, @monthly or @yearly")
	refuseUnless(s, "!self.lowerAscii().matches('"+backwardRanges(strings.Split(months, "|"), strings.Split(days, "|"))+"')", "a range must run from the lower value to the higher")
}

// backwardRanges returns a pattern that finds a range such as 5-1 or fri-mon.
func backwardRanges(names ...[]string) string {
	const start, end = `(^|[ ,])`, `($|[ ,/])`
	patterns := []string{start + "[1-9][0-9]-0?[0-9]" + end}
	for digit := 1; digit <= 9; digit++ {
		patterns = append(patterns, fmt.Sprintf("%s0?%d-0?[0-%d]%s", start, digit, digit-1, end))
		for tens := 1; tens <= 5; tens++ {
			patterns = append(patterns, fmt.Sprintf("%d%d-%[1]d[0-%[3]d]", tens, digit, digit-1))
		}
		if digit > 1 && digit <= 5 {
			patterns = append(patterns, fmt.Sprintf("%d[0-9]-[1-%d][0-9]", digit, digit-1))
		}
	}
	for _, list := range names {
		for i := 1; i < len(list); i++ {
			patterns = append(patterns, list[i]+"-("+strings.Join(list[:i], "|")+")")
		}
	}
	return strings.Join(patterns, "|")
}

// timeZone has the API server look the zone up, as it will for the CronJob.
func timeZone(s *schema) {
	s.MaxLength = new(int64(64))
	refuseUnless(s, "size(self) == 0 || self.lowerAscii() != 'local' && self.matches('^[A-Za-z][-A-Za-z0-9_+]{0,13}(/[A-Za-z][-A-Za-z0-9_+]{0,13})*$') && timestamp(0).getHours(self) >= 0",
		"must be the name of a time zone, such as Europe/Berlin or UTC")
}
