// RUN: gomlir compile -dump-ast %s | sed 's/ <[0-9:]*>//' | FileCheck %s --strict-whitespace --match-full-lines
// Not vetted: the names mean nothing.

package p

import (
	. "a"
	b "b"
)

const (
	one, two T = iota, 2
	three, four
)

var x, y = f()

type (
	Alias[P any] = []P
	List[E any]  struct {
		*Embedded
		next *List[E] "tag"
	}
)

func (l *List[E]) Method(a, b int, rest ...E) (n int)

//      CHECK:File
// CHECK-NEXT:  Ident p
// CHECK-NEXT:  ImportDecl
// CHECK-NEXT:    Ident .
// CHECK-NEXT:    BasicLit "a"
// CHECK-NEXT:  ImportDecl
// CHECK-NEXT:    Ident b
// CHECK-NEXT:    BasicLit "b"
// CHECK-NEXT:  ConstDecl
// CHECK-NEXT:    Ident one
// CHECK-NEXT:    Ident two
// CHECK-NEXT:    Ident T
// CHECK-NEXT:    Ident iota
// CHECK-NEXT:    BasicLit 2
// CHECK-NEXT:  ConstDecl
// CHECK-NEXT:    Ident three
// CHECK-NEXT:    Ident four
// CHECK-NEXT:  VarDecl
// CHECK-NEXT:    Ident x
// CHECK-NEXT:    Ident y
// CHECK-NEXT:    CallExpr
// CHECK-NEXT:      Ident f
// CHECK-NEXT:  TypeDecl =
// CHECK-NEXT:    Ident Alias
// CHECK-NEXT:    Field
// CHECK-NEXT:      Ident P
// CHECK-NEXT:      Ident any
// CHECK-NEXT:    SliceType
// CHECK-NEXT:      Ident P
// CHECK-NEXT:  TypeDecl
// CHECK-NEXT:    Ident List
// CHECK-NEXT:    Field
// CHECK-NEXT:      Ident E
// CHECK-NEXT:      Ident any
// CHECK-NEXT:    StructType
// CHECK-NEXT:      Field
// CHECK-NEXT:        UnaryExpr *
// CHECK-NEXT:          Ident Embedded
// CHECK-NEXT:      Field
// CHECK-NEXT:        Ident next
// CHECK-NEXT:        UnaryExpr *
// CHECK-NEXT:          IndexExpr
// CHECK-NEXT:            Ident List
// CHECK-NEXT:            Ident E
// CHECK-NEXT:        BasicLit "tag"
// CHECK-NEXT:  FuncDecl
// CHECK-NEXT:    Field
// CHECK-NEXT:      Ident l
// CHECK-NEXT:      UnaryExpr *
// CHECK-NEXT:        IndexExpr
// CHECK-NEXT:          Ident List
// CHECK-NEXT:          Ident E
// CHECK-NEXT:    Ident Method
// CHECK-NEXT:    FuncType
// CHECK-NEXT:      Field
// CHECK-NEXT:        Ident a
// CHECK-NEXT:        Ident int
// CHECK-NEXT:      Field
// CHECK-NEXT:        Ident b
// CHECK-NEXT:        Ident int
// CHECK-NEXT:      Field
// CHECK-NEXT:        Ident rest
// CHECK-NEXT:        DotsType
// CHECK-NEXT:          Ident E
// CHECK-NEXT:      Field
// CHECK-NEXT:        Ident n
// CHECK-NEXT:        Ident int
