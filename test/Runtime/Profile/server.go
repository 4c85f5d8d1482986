// A server recovers from a nil pointer in a handler, and serves its profiles.

// RUN: check-run --print %s | FileCheck %s

// CHECK: http: panic serving 127.0.0.1:{{[0-9]+}}: runtime error: invalid memory address or nil pointer dereference
// CHECK: main.crash(
// CHECK: the request failed: true
// CHECK: goroutine profile: total
// CHECK: net/http.(*Server).Serve
// CHECK: [IO wait]:
// CHECK: --- contention:
// CHECK: --- mutex:
// CHECK: the CPU profile names main.burn
// CHECK-NOT: exit status
package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net"
	"net/http"
	_ "net/http/pprof"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var missing *http.Cookie

func crash(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, missing.Name) }

func burn() {
	for {
	}
}

func main() {
	http.HandleFunc("/crash", crash)
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	go http.Serve(listener, nil)
	root := "http://" + listener.Addr().String()
	get := func(profile string) io.Reader { return must(http.Get(root + "/debug/pprof/" + profile)).Body }

	_, err := http.Get(root + "/crash")
	fmt.Println("the request failed:", err != nil)
	for _, profile := range []string{"goroutine?debug=1", "goroutine?debug=2", "block?debug=1", "mutex?debug=1"} {
		fmt.Printf("%s", must(io.ReadAll(get(profile))))
	}

	go burn()
	for !bytes.Contains(must(io.ReadAll(must(gzip.NewReader(get("profile?seconds=1"))))), []byte("main.burn")) {
	}
	fmt.Println("the CPU profile names main.burn")
}
