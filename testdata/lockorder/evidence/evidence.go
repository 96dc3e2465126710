package evidence

import "sync"

var rock, paper, scissors sync.Mutex

func Blunt() {
	rock.Lock()
	defer rock.Unlock()
	scissors.Lock()
	scissors.Unlock()
}

func Cut() {
	scissors.Lock()
	defer scissors.Unlock()
	fold()
}

func fold() {
	paper.Lock()
	paper.Unlock()
}

func Wrap() {
	paper.Lock()
	defer paper.Unlock()
	rock.Lock() // want `Wrap takes paper before rock, but Blunt takes rock before scissors and Cut takes scissors before paper`
	rock.Unlock()
}
