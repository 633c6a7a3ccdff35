package bench_test

import (
	"flag"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/apphook/apphook/test/cluster"
)

var fleetSizes = flag.String("apps", "100", "fleet `sizes`, smallest first, such as 100,1000")

// BenchmarkFleet creates and updates a fleet under each contender. Run it with -benchtime 1x.
func BenchmarkFleet(b *testing.B) {
	driver := cluster.Drivers(b)[0]
	rows := []string{
		"\t\tseconds\t\t\ttime over\t\tCPU ms/app\t\t\t\t\tCPU/app growth\t\tpeak MiB\t\tper update\t\t\twrites\t",
		"apps\tcontender\tcreate\tupdate\tbehind\tdirect\tbaseline\thook\tdriver\tAPI\tetcd\tKCM\thook\tdriver\thook\tdriver\tsyncs\tchild\tstatus\tat rest\t",
	}
	smallest := map[string]measurement{}
	for text := range strings.SplitSeq(*fleetSizes, ",") {
		size, err := strconv.Atoi(text)
		require.NoError(b, err, "-apps")
		require.Positive(b, size, "-apps")
		results := map[string]measurement{}
		for _, contender := range contenders() {
			b.Run(fmt.Sprintf("%d/%s", size, contender.name), func(b *testing.B) {
				require.Equal(b, 1, b.N, "run with -benchtime 1x")
				e, apps := contender.start(b, driver, size)
				m := measure(b, e, apps)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(m.seconds(), "s")
				results[contender.name] = m
				rows = append(rows, fmt.Sprintf("%d\t%s\t", size, contender.name)+m.row(results, smallest[contender.name]))
				if _, ok := smallest[contender.name]; !ok {
					smallest[contender.name] = m
				}
			})
		}
	}
	printTable("Create and update a fleet, under "+driver.String(), rows)
}

func (m measurement) row(rivals map[string]measurement, smallest measurement) string {
	return fmt.Sprintf("%.1f\t%.1f\t%.0f\t%s\t%s\t%.1f\t%.1f\t%.1f\t%.1f\t%.1f\t%s\t%s\t%.0f\t%.0f\t%.1f\t%.2f\t%.2f\t%d\t",
		m.create.Seconds(), m.update.Seconds(), m.behind.Seconds(),
		ratio(m.seconds(), rivals["direct"].seconds()), ratio(m.seconds(), rivals["baseline"].seconds()),
		m.cpu["hook"], m.cpu["metacontroller"], m.cpu["kube-apiserver"], m.cpu["etcd"], m.cpu["kube-controller-manager"],
		ratio(m.cpu["hook"], smallest.cpu["hook"]), ratio(m.cpu["metacontroller"], smallest.cpu["metacontroller"]),
		m.hookMiB, m.driverMiB, m.syncs, m.childWrites, m.statusWrites, m.writesAtRest)
}
