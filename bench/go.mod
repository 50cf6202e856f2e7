module github.com/synaptick/synaptick/bench

go 1.26.8

require github.com/synaptick/synaptick v0.0.0

replace github.com/synaptick/synaptick => ../
