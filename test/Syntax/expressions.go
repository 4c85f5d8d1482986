// RUN: gomlir compile -dump-ast %s | sed 's/ <[0-9:]*>//' | FileCheck %s --strict-whitespace --match-full-lines
// Not vetted: the names mean nothing.

package p

var _ = a.b[i].(T)(rest...)
var _ = s[low:high:max]
var _ = -<-c &^ *p
var _ = [...]T{1: {k: v}}
var _ = g[A, B]
var _ = func() {}

//      CHECK:File
// CHECK-NEXT:  Ident p
// CHECK-NEXT:  VarDecl
// CHECK-NEXT:    Ident _
// CHECK-NEXT:    CallExpr ...
// CHECK-NEXT:      AssertExpr
// CHECK-NEXT:        IndexExpr
// CHECK-NEXT:          SelectorExpr
// CHECK-NEXT:            Ident a
// CHECK-NEXT:            Ident b
// CHECK-NEXT:          Ident i
// CHECK-NEXT:        Ident T
// CHECK-NEXT:      Ident rest
// CHECK-NEXT:  VarDecl
// CHECK-NEXT:    Ident _
// CHECK-NEXT:    SliceExpr
// CHECK-NEXT:      Ident s
// CHECK-NEXT:      Ident low
// CHECK-NEXT:      Ident high
// CHECK-NEXT:      Ident max
// CHECK-NEXT:  VarDecl
// CHECK-NEXT:    Ident _
// CHECK-NEXT:    BinaryExpr &^
// CHECK-NEXT:      UnaryExpr -
// CHECK-NEXT:        UnaryExpr <-
// CHECK-NEXT:          Ident c
// CHECK-NEXT:      UnaryExpr *
// CHECK-NEXT:        Ident p
// CHECK-NEXT:  VarDecl
// CHECK-NEXT:    Ident _
// CHECK-NEXT:    CompositeLit
// CHECK-NEXT:      ArrayType
// CHECK-NEXT:        Ident T
// CHECK-NEXT:      KeyValueExpr
// CHECK-NEXT:        BasicLit 1
// CHECK-NEXT:        CompositeLit
// CHECK-NEXT:          KeyValueExpr
// CHECK-NEXT:            Ident k
// CHECK-NEXT:            Ident v
// CHECK-NEXT:  VarDecl
// CHECK-NEXT:    Ident _
// CHECK-NEXT:    IndexExpr
// CHECK-NEXT:      Ident g
// CHECK-NEXT:      Ident A
// CHECK-NEXT:      Ident B
// CHECK-NEXT:  VarDecl
// CHECK-NEXT:    Ident _
// CHECK-NEXT:    FuncLit
// CHECK-NEXT:      FuncType
// CHECK-NEXT:      BlockStmt
