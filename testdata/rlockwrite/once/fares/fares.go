// Package fares remembers a code the first time that it is asked, which may be long before a fare is shared.
package fares

var noCode [4]byte

type Fare struct{ code [4]byte }

func (f *Fare) Code() [4]byte {
	if f.code != noCode {
		return f.code
	}
	f.code = [4]byte{1}
	return f.code
}
