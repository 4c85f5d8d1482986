// RUN: gomlir compile -dump-ast %s | FileCheck %s
// Not vetted: the names mean nothing.

package p

// CHECK-LABEL: Ident {{.*}} array
// CHECK-NEXT:  ArrayType
// CHECK-NEXT:    BinaryExpr {{.*}} *
type array [P * C]int

// CHECK-LABEL: Ident {{.*}} generic
// CHECK-NEXT:  Field
// CHECK-NEXT:    Ident {{.*}} P
// CHECK-NEXT:    UnaryExpr {{.*}} *
type generic[P *C,] int

// CHECK-LABEL: Ident {{.*}} precedence
// CHECK-NEXT:  BinaryExpr {{.*}} ||
// CHECK-NEXT:    Ident {{.*}} a
// CHECK-NEXT:    BinaryExpr {{.*}} ==
// CHECK-NEXT:      BinaryExpr {{.*}} +
// CHECK-NEXT:        Ident {{.*}} b
// CHECK-NEXT:        BinaryExpr {{.*}} <<
var precedence = a || b+c<<d == e

// CHECK-LABEL: Ident {{.*}} receive
// CHECK-NEXT:  UnaryExpr {{.*}} <-
// CHECK-NEXT:    CallExpr
// CHECK-NEXT:      ChanType
var receive = <-chan int(c)

// CHECK-LABEL: Ident {{.*}} header
// CHECK:       IfStmt
// CHECK-NEXT:    BinaryExpr {{.*}} ==
// CHECK-NEXT:      Ident {{.*}} x
// CHECK-NEXT:      Ident {{.*}} T
// CHECK-NEXT:    BlockStmt
func header() {
	if x == T {
	}
}
