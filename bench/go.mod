module github.com/synaptick/synaptick/bench

go 1.26.8

require (
	github.com/synaptick/synaptick v0.0.0
	golang.org/x/image v0.49.0
)

require (
	codeberg.org/sbinet/npyio v0.14.0 // indirect
	github.com/agnivade/levenshtein v1.2.2 // indirect
	github.com/bep/imagemeta v1.2.1 // indirect
	github.com/dustin/go-humanize v1.1.0 // indirect
	github.com/nlpodyssey/gopickle v0.3.0 // indirect
	github.com/pelletier/go-toml/v2 v2.4.3 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
	gonum.org/v1/gonum v0.17.0 // indirect
)

require golang.org/x/tools v0.53.0 // indirect

replace github.com/synaptick/synaptick => ../
