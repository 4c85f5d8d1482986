// RUN: gomlir compile -dump-ast %s | sed 's/ <[0-9:]*>//' | FileCheck %s --strict-whitespace --match-full-lines
// Not vetted: the names mean nothing.

package p

var _ map[string][4]*pkg.T
var _ chan<- <-chan int
var _ func(int, ...string) (bool, error)

type _ interface {
	~int | string
	M()
}

//      CHECK:File
// CHECK-NEXT:  Ident p
// CHECK-NEXT:  VarDecl
// CHECK-NEXT:    Ident _
// CHECK-NEXT:    MapType
// CHECK-NEXT:      Ident string
// CHECK-NEXT:      ArrayType
// CHECK-NEXT:        BasicLit 4
// CHECK-NEXT:        UnaryExpr *
// CHECK-NEXT:          SelectorExpr
// CHECK-NEXT:            Ident pkg
// CHECK-NEXT:            Ident T
// CHECK-NEXT:  VarDecl
// CHECK-NEXT:    Ident _
// CHECK-NEXT:    ChanType send
// CHECK-NEXT:      ChanType receive
// CHECK-NEXT:        Ident int
// CHECK-NEXT:  VarDecl
// CHECK-NEXT:    Ident _
// CHECK-NEXT:    FuncType
// CHECK-NEXT:      Field
// CHECK-NEXT:        Ident int
// CHECK-NEXT:      Field
// CHECK-NEXT:        DotsType
// CHECK-NEXT:          Ident string
// CHECK-NEXT:      Field
// CHECK-NEXT:        Ident bool
// CHECK-NEXT:      Field
// CHECK-NEXT:        Ident error
// CHECK-NEXT:  TypeDecl
// CHECK-NEXT:    Ident _
// CHECK-NEXT:    InterfaceType
// CHECK-NEXT:      Field
// CHECK-NEXT:        BinaryExpr |
// CHECK-NEXT:          UnaryExpr ~
// CHECK-NEXT:            Ident int
// CHECK-NEXT:          Ident string
// CHECK-NEXT:      Field
// CHECK-NEXT:        Ident M
// CHECK-NEXT:        FuncType
