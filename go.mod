module github.com/synaptick/synaptick

go 1.26.8
