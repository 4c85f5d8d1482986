// The bytes of a string do not change, unless the function takes their address.

// RUN: gomlir build -emit=llvm-ir %s | FileCheck %s

package strings

import "unsafe"

// CHECK: @command-line-arguments.Read(ptr noalias readonly %
func Read(text string, to []byte) byte {
	to[0] = text[0]
	return text[0]
}

// CHECK: @command-line-arguments.Write(ptr %
func Write(text string) byte {
	*unsafe.StringData(text) = text[0] + 1
	return text[0]
}
