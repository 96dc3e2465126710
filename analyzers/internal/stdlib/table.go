package stdlib

import (
	"strings"

	"github.com/locklint/locklint/analyzers/internal/summary"
)

// A behaviour adds one thing that a function does to its summary.
type behaviour func(*model)

type row struct {
	owners, names string
	does          behaviour
}

// behaviours is keyed by "package/path.Func" or "package/path.Type.Method".
// A row may name several functions, and a type's "*" stands for its other methods.
// Parameters count from 0, the receiver first.
var behaviours = expand([]row{
	{mutexes, "Lock", takes(summary.Exclusive)},
	{mutexes, "RLock", takes(summary.Shared)},
	{mutexes, "TryLock", tries(summary.Exclusive)},
	{mutexes, "TryRLock", tries(summary.Shared)},
	{mutexes, "Unlock", releases(summary.Exclusive)},
	{mutexes, "RUnlock", releases(summary.Shared)},
	{mutexes, "RLocker", returnsReader},
	{"sync", "NewCond", makesCond},
	{"sync.Cond", "Wait", waitsOnCond},
	{"sync.WaitGroup " + errgroup, "Wait", does(summary.Join, 0)},

	{"os", "Exit", exits},
	{"runtime", "Goexit", exits},
	{"testing.common testing.TB", "FailNow Fatal Fatalf Skip SkipNow Skipf", exits},
	{"sync.Pool", "Get", returnsPrivate},
	{"errors", "New", returnsNonNil},
	{"fmt", "Errorf", returnsNonNil},

	{"sync.WaitGroup " + errgroup, "Go TryGo", calls(1, summary.Later)},
	{"time context", "AfterFunc", calls(1, summary.Later)},
	{"net/http", "HandleFunc", calls(1, summary.Parallel)},
	{"net/http.ServeMux", "HandleFunc", calls(2, summary.Parallel)},
	{"sort", "Slice SliceStable SliceIsSorted Search Find", calls(1, summary.Now)},
	{"slices", "ContainsFunc IndexFunc DeleteFunc CompactFunc SortFunc SortStableFunc SortedFunc MinFunc MaxFunc", calls(1, summary.Now)},
	{"slices", "BinarySearchFunc EqualFunc", calls(2, summary.Now)},
	{"maps", "DeleteFunc", calls(1, summary.Now)},
	{"sync.Once", "Do", callsOnce},
	{"encoding/json", "Marshal MarshalIndent", callsMethods(0, "MarshalJSON")},
	{"encoding/json/v2", "Marshal", callsMethods(0, "MarshalJSON", "MarshalJSONTo")},
	{"encoding/json/v2", "MarshalWrite MarshalEncode", callsMethods(1, "MarshalJSON", "MarshalJSONTo")},
	{"sort container/heap", "Sort Stable Init Push Pop Remove Fix", callsMethods(0, "Len", "Less", "Swap")},
	{"container/heap", "Push", callsMethods(0, "Push")},
	{"container/heap", "Pop Remove", callsMethods(0, "Pop")},
	{"encoding/json.Encoder", "Encode", callsMethods(1, "MarshalJSON")},
	{"sync.Map", "Range", calls(1, summary.Now)},
	{"path/filepath", "Walk WalkDir", calls(1, summary.Now)},
	{"io/fs", "WalkDir", calls(2, summary.Now)},
	{"os", "Expand", calls(1, summary.Now)},
	{"regexp.Regexp", "ReplaceAllFunc ReplaceAllStringFunc", calls(2, summary.Now)},
	{"container/ring.Ring", "Do", calls(1, summary.Now)},

	{"fmt", "Sprint Sprintf Sprintln Print Printf Println Fprint Fprintf Fprintln Errorf Append Appendf Appendln", formats},
	{"log log.Logger", "Print Printf Println Fatal Fatalf Fatalln Panic Panicf Panicln", formats},

	{"sort", "Slice SliceStable Sort Stable Ints Strings Float64s", writesEntries},
	{"slices", "Sort SortFunc SortStableFunc Reverse Delete DeleteFunc Compact CompactFunc", writesEntries},
	{"maps", "Copy DeleteFunc Insert", writesEntries},
	{"container/heap", "Init Push Pop Remove Fix", does(summary.Write, 0)},
	{"container/list.List", "Init PushBack PushFront PushBackList PushFrontList InsertAfter InsertBefore MoveToBack MoveToFront MoveAfter MoveBefore Remove", does(summary.Write, 0)},
	{"bytes.Buffer strings.Builder", "Grow Reset Truncate Next Read ReadByte ReadBytes ReadFrom ReadRune ReadString Write WriteByte WriteRune WriteString WriteTo", does(summary.Write, 0)},
	{"bufio.Writer", "Flush ReadFrom Reset Write WriteByte WriteRune WriteString", does(summary.Write, 0)},
	{"bufio.Reader", "Discard Peek Read ReadByte ReadBytes ReadLine ReadRune ReadSlice ReadString Reset", does(summary.Write, 0)},
	{"archive/tar.Writer archive/zip.Writer compress/gzip.Writer compress/zlib.Writer compress/flate.Writer text/tabwriter.Writer", "*", does(summary.Write, 0)},
	{"encoding/json encoding/xml encoding/json.Decoder", "Unmarshal Decode", does(summary.Write, 1)},
	{"encoding/json/v2", "Unmarshal UnmarshalRead UnmarshalDecode", does(summary.Write, 1)},
	{"encoding/json.Encoder encoding/json.Decoder", "Encode Decode", does(summary.Write, 0)},
	{"encoding/json/jsontext.Encoder encoding/json/jsontext.Decoder", "ReadToken ReadValue Reset SkipValue WriteToken WriteValue", does(summary.Write, 0)},
	{"encoding/csv.Writer encoding/xml.Encoder math/rand.Rand math/rand/v2.Rand", "*", does(summary.Write, 0)},
	{"net/http.Header net/url.Values", "Add Del Set", writesEntries},

	{"io.Writer io.StringWriter os.File", "Write WriteString", does(summary.Stream, 0)},
	{"fmt", "Fprint Fprintf Fprintln", does(summary.Stream, 0)},
	{"fmt", "Print Printf Println", prints},
	{"io", "Copy CopyN CopyBuffer WriteString", does(summary.Stream, 0)},
	{"bytes.Buffer", "WriteTo", does(summary.Stream, 1)},
	{"os io/ioutil", "WriteFile Create Rename Remove RemoveAll Truncate OpenFile", persists("the file system")},
	{"database/sql.DB database/sql.Tx database/sql.Conn", "Exec ExecContext", persists("the database")},
})

const (
	// The last two are drop-in replacements whose bodies hide the locking.
	mutexes = "sync.Mutex sync.RWMutex sync.Locker " +
		"github.com/sasha-s/go-deadlock.Mutex github.com/sasha-s/go-deadlock.RWMutex"
	errgroup = "golang.org/x/sync/errgroup.Group"
)

func expand(rows []row) map[string][]behaviour {
	table := map[string][]behaviour{}
	for _, row := range rows {
		for owner := range strings.FieldsSeq(row.owners) {
			for name := range strings.FieldsSeq(row.names) {
				table[owner+"."+name] = append(table[owner+"."+name], row.does)
			}
		}
	}
	return table
}

// synchronisedWriters are the types and variables that may be written from many goroutines at once.
var synchronisedWriters = map[string]bool{
	"os.File": true, "io.PipeWriter": true, "log/syslog.Writer": true, "crypto/tls.Conn": true,
	"io.Discard": true, "os.Stdout": true, "os.Stderr": true,
	"net.Conn": true, "net.TCPConn": true, "net.UDPConn": true, "net.UnixConn": true,
}

// requestTypes mark a function as one that a server calls for each request.
var requestTypes = map[string]bool{
	"net/http.ResponseWriter":                true,
	"github.com/gin-gonic/gin.Context":       true,
	"github.com/labstack/echo/v4.Context":    true,
	"github.com/gofiber/fiber/v2.Ctx":        true,
	"github.com/valyala/fasthttp.RequestCtx": true,
}

// pumpedFields hold a writer that their owner copies into from a goroutine of its own.
var pumpedFields = map[string]bool{"os/exec.Cmd.Stdout": true, "os/exec.Cmd.Stderr": true}

var examiners = map[string]bool{
	"encoding/json.Marshal": true, "encoding/json.Encode": true, "encoding/json/v2.Marshal": true, "encoding/json/v2.MarshalWrite": true,
	"maps.Clone": true, "maps.Copy": true, "maps.Keys": true, "maps.Values": true,
}
