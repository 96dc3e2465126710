package repro_test

import (
	"context"
	"io"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/locklint/locklint/repro/internal/prove"
	"github.com/locklint/locklint/repro/stories/report/buggy"
	"github.com/locklint/locklint/repro/stories/report/fixed"
)

type exportFunc = func(ctx context.Context, out io.Writer, regions []string, query fixed.Query) error

const wantReport = `east,boots,12
east,tents,3
north,boots,12
north,tents,3
west,boots,12
west,tents,3
`

func TestReportWorkersQueryInParallel(t *testing.T) {
	race := prove.Race("(*report).addSection", "(*report).addSection")
	prove.Twins(t, buggy.Export, fixed.Export, race, func(export exportFunc) {
		regions := []string{"north", "east", "west"}
		var running atomic.Int64
		// One closed channel ends all queries without ordering the writes that follow.
		answer := make(chan struct{})

		var out strings.Builder
		var err error
		prove.Steps(t,
			func() {
				err = export(t.Context(), &out, regions, func(context.Context, string) ([][]string, error) {
					running.Add(1)
					<-answer
					return [][]string{{"boots", "12"}, {"tents", "3"}}, nil
				})
			},
			func() {
				t.Logf("%d of %d queries are running at once", running.Load(), len(regions))
				if running.Load() != int64(len(regions)) {
					t.Error("the lock makes the queries take turns")
				}
				close(answer)
			},
		)
		if err != nil || out.String() != wantReport {
			t.Fatalf("Export returned %v and wrote\n%s\nwant\n%s", err, &out, wantReport)
		}
		t.Log("the report has every region's rows")
	})
}
