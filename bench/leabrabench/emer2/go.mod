module github.com/synaptick/synaptick/bench/leabrabench/emer2

go 1.26.8

require (
	cogentcore.org/core v0.3.5
	github.com/emer/emergent/v2 v2.0.0-dev0.1.6
	github.com/emer/leabra/v2 v2.0.0-dev0.5.5
)

require (
	github.com/Bios-Marcel/wastebasket v0.0.4-0.20240213135800-f26f1ae0a7c4 // indirect
	github.com/BurntSushi/toml v1.3.2 // indirect
	github.com/Masterminds/vcs v1.13.3 // indirect
	github.com/alecthomas/chroma/v2 v2.13.0 // indirect
	github.com/anthonynsimon/bild v0.13.0 // indirect
	github.com/aymerick/douceur v0.2.0 // indirect
	github.com/chewxy/math32 v1.10.1 // indirect
	github.com/cogentcore/webgpu v0.0.0-20240906154609-e35089e9a725 // indirect
	github.com/dlclark/regexp2 v1.11.0 // indirect
	github.com/fsnotify/fsnotify v1.7.0 // indirect
	github.com/go-gl/glfw/v3.3/glfw v0.0.0-20240506104042-037f3cc74f2a // indirect
	github.com/goki/freetype v1.0.5 // indirect
	github.com/gorilla/css v1.0.1 // indirect
	github.com/h2non/filetype v1.1.3 // indirect
	github.com/hack-pad/go-indexeddb v0.3.2 // indirect
	github.com/hack-pad/hackpadfs v0.2.1 // indirect
	github.com/hack-pad/safejs v0.1.1 // indirect
	github.com/jinzhu/copier v0.4.0 // indirect
	github.com/mitchellh/go-homedir v1.1.0 // indirect
	github.com/pelletier/go-toml/v2 v2.1.2-0.20240227203013-2b69615b5d55 // indirect
	golang.org/x/exp v0.0.0-20240823005443-9b4947da3948 // indirect
	golang.org/x/image v0.18.0 // indirect
	golang.org/x/mod v0.43.0 // indirect
	golang.org/x/net v0.63.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
	golang.org/x/tools v0.53.0 // indirect
	gonum.org/v1/gonum v0.15.0 // indirect
)
