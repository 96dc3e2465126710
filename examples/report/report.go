// Package report is wrong on purpose: it is what the README runs locklint on.
package report

import "sync"

// A Report collects one total for each region.
type Report struct{ totals map[string]int }

type worker struct {
	mu     sync.Mutex
	report *Report
}

func (w *worker) add(region string, total int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.report.totals[region] = total
}

// Build queries the regions in parallel.
func Build(regions []string, query func(string) int) *Report {
	report := &Report{totals: map[string]int{}}
	var wg sync.WaitGroup
	for _, region := range regions {
		w := &worker{report: report}
		wg.Go(func() { w.add(region, query(region)) })
	}
	wg.Wait()
	return report
}
