package single

var trial = NewSiren()
