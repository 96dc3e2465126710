package globals

import "sync"

var online = map[string]bool{}

type session struct{ mu sync.Mutex }

func (s *session) login(user string) {
	s.mu.Lock() // want `each session locks its own s.mu, but they all write the same online`
	defer s.mu.Unlock()
	online[user] = true
}

func Serve(users <-chan string) {
	for user := range users {
		s := &session{}
		go s.login(user)
	}
}

var history []string

type channel struct{ mu sync.Mutex }

var email, sms channel

func (c *channel) send(text string) {
	c.mu.Lock() // want `each channel locks its own c.mu`
	defer c.mu.Unlock()
	history = append(history, text)
}

func Notify(text string) {
	go email.send(text)
	go sms.send(text)
}

var dialled int

type Dialer struct{ mu sync.Mutex }

func NewDialer() *Dialer { return &Dialer{} }

var DefaultDialer = NewDialer()

func (d *Dialer) Dial() {
	d.mu.Lock() // want `each Dialer locks its own d.mu`
	defer d.mu.Unlock()
	dialled++
}

var settings = map[string]string{}

type store struct{ mu sync.Mutex }

var theStore = &store{}

// There is only one store.
func (s *store) set(key, value string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	settings[key] = value
}

func Set(key, value string) { theStore.set(key, value) }

var beforeFlush func()

type buffer struct {
	mu   sync.Mutex
	size int
}

// Only tests set the hook; the package merely clears it.
func (b *buffer) flush() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if beforeFlush != nil {
		beforeFlush()
		beforeFlush = nil
	}
	b.size = 0
}

func FlushAll(n int) {
	for range n {
		go new(buffer).flush()
	}
}

var problems int

type checker struct{ mu sync.Mutex }

func (c *checker) complain() {
	c.mu.Lock()
	defer c.mu.Unlock()
	problems++
}

// Each phase makes one checker, and the phases follow one another.
func Build() {
	parse()
	link()
}

func parse() { new(checker).complain() }
func link()  { new(checker).complain() }

var (
	setup sync.Once
	table map[int]int
)

type decoder struct {
	mu sync.Mutex
	n  int
}

// The global is written under a Once.
func (d *decoder) decode() {
	d.mu.Lock()
	defer d.mu.Unlock()
	setup.Do(func() { table = map[int]int{1: 1} })
	d.n += table[1]
}

func DecodeAll() {
	for range 4 {
		go new(decoder).decode()
	}
}
