// Package buggy exports a sales report. Its workers query in parallel and write
// one shared report, each under a lock of its own.
package buggy

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
)

// Query returns one region's sales, a row per product.
type Query = func(ctx context.Context, region string) ([][]string, error)

// report is not safe for concurrent use, like most spreadsheet writers.
type report struct {
	rows [][]string
}

func (r *report) addSection(region string, rows [][]string) {
	for _, row := range rows {
		r.rows = append(r.rows, append([]string{region}, row...))
	}
}

func (r *report) save(out io.Writer) error {
	slices.SortFunc(r.rows, slices.Compare)
	return csv.NewWriter(out).WriteAll(r.rows)
}

type worker struct {
	region string
	query  Query

	mu     sync.Mutex // BUG: a mutex per worker, but one report for all
	report *report
}

func newWorker(region string, query Query, r *report) *worker {
	return &worker{region: region, query: query, report: r}
}

func (w *worker) run(ctx context.Context) error {
	// The query is the slow part, so it stays outside the lock.
	rows, err := w.query(ctx, w.region)
	if err != nil {
		return fmt.Errorf("query %s: %w", w.region, err)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.report.addSection(w.region, rows)
	return nil
}

// Export queries all regions at once and writes their sales to out as CSV.
func Export(ctx context.Context, out io.Writer, regions []string, query Query) error {
	sales := &report{}
	errs := make([]error, len(regions))
	var wg sync.WaitGroup
	for i, region := range regions {
		w := newWorker(region, query, sales)
		wg.Go(func() { errs[i] = w.run(ctx) })
	}
	wg.Wait()
	if err := errors.Join(errs...); err != nil {
		return err
	}
	return sales.save(out)
}
