// RUN: rm -rf %t && mkdir %t && cp %s %t/main.go && date +'var stamp = "%%s%%N"' >> %t/main.go
// RUN: gomlir build -O0 -mlir-timing -o %t/main %t/main.go 2>&1 | FileCheck %s --check-prefixes=BUILD,CHECK
// RUN: go-translate --import-go %s | go-opt --go-optimize --mlir-timing 2>&1 > /dev/null | FileCheck %s

// BUILD: # command-line-arguments
// CHECK: Execution time report
// BUILD: translating
// CHECK: Flatten
// CHECK: EscapeAnalysis
// BUILD: ConvertGoSSAToLLVM
// BUILD: generating code

package main

func main() {}
