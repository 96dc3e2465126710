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
	fold() // want `Cut takes scissors before paper, but Wrap takes paper before rock and Blunt takes rock before scissors`
}

func fold() {
	paper.Lock()
	paper.Unlock()
}

func Wrap() {
	paper.Lock()
	defer paper.Unlock()
	rock.Lock()
	rock.Unlock()
}
