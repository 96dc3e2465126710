package instancemutex_test

import (
	"testing"

	"github.com/locklint/locklint/analyzers/instancemutex"
	"github.com/locklint/locklint/analyzers/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Run(t, instancemutex.Analyzer) }

func TestEvidenceShowsTheWriteAndTheSharing(t *testing.T) {
	ruletest.RunEvidence(t, instancemutex.Analyzer, []ruletest.Note{
		{Code: `go rear.shoot("guests")`, Message: "Wedding calls camera.shoot"},
		{Code: "c.album.Paste(photo)", Message: "shoot calls Album.Paste"},
		{Code: "a.photos = append(a.photos, photo)", Message: "Paste writes a.photos"},
		{Code: `camera{name: "front", album: album}`, Message: "an instance is made here, with a new mutex"},
		{Code: `camera{name: "rear", album: album}`, Message: "another is made here, with a new mutex"},
		{Code: `go front.shoot("bride")`, Message: "this lets several of these sections run at once"},
	})
}
