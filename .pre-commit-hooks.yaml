- id: locklint
  name: locklint
  description: Reports misused mutexes and distributed locks in Go code.
  language: golang
  entry: locklint
  # A change in one package can make a bug in another, so the hook takes the whole module.
  args: [./...]
  pass_filenames: false
  types: [go]
