// RUN: gomlir compile -dump-tokens %s | FileCheck %s
// Not formatted: the spacing is the subject.
// Not vetted: only the tokens matter.

package p
// CHECK:      tokens.go:[[@LINE-1]]:1: Package package
// CHECK-NEXT: :9: Ident p
// CHECK-NEXT: :10: Semicolon

var größe = x&^=y<<=z<-w...
// CHECK:      :5: Ident größe
// CHECK-NEXT: :13: {{.*}} =
// CHECK-NEXT: Ident x
// CHECK-NEXT: &^=
// CHECK-NEXT: Ident y
// CHECK-NEXT: <<=
// CHECK-NEXT: Ident z
// CHECK-NEXT: <-
// CHECK-NEXT: Ident w
// CHECK-NEXT: ...

// No semicolon follows an operator.
// CHECK-NEXT: Literal 0x_1p-2i
// CHECK-NEXT: Literal .5e+3
// CHECK-NEXT: Literal 0b1_0
// CHECK-NEXT: Literal '\''
// CHECK-NEXT: Literal "a\"b"
// CHECK-NEXT: Literal `\`
// CHECK-NEXT: Semicolon
0x_1p-2i .5e+3 0b1_0 '\'' "a\"b" `\`

// A comment that holds a newline acts like one.
// CHECK-NEXT: Return return
// CHECK-NEXT: Semicolon
// CHECK-NEXT: Ident a
// CHECK-NEXT: Ident b
// CHECK-NEXT: ++
// CHECK-NEXT: Semicolon
return /*
*/ a /**/ b++ // the end
