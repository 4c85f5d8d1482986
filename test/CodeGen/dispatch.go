// An interpreter's conditional jump stays a branch.
// RUN: gomlir compile -S -emit-llvm -o - %s | FileCheck %s
// RUN: check-run %s
// RUN: gomlir build -emit=llvm-ir -disable-pass=go-predict-dispatch %s | grep go-no-predict-dispatch
// RUN: gomlir compile -S -emit-llvm -disable-pass=go-predict-dispatch -o - %s | FileCheck %s --check-prefix=OFF
// OFF-LABEL: @main.run(
// OFF-NOT:     {{^}}}
// OFF:         select

package main

// CHECK-LABEL: @main.run(
// CHECK-NOT:     select
// CHECK:       {{^}}}
//
//go:noinline
func run(code []byte, n int) (sum int) {
	for pc := 0; ; {
		op := code[pc]
		pc++
		switch op {
		case 0:
			sum += n
		case 1:
			n--
		case 2:
			if n != 0 {
				pc = 0
			}
		case 3:
			sum *= sum
		case 4:
			return sum
		}
	}
}

func main() {
	if run([]byte{0, 1, 2, 3, 4}, 4) != 100 {
		panic("wrong")
	}
}
