// RUN: gomlir compile -dump-ast %s | sed 's/ <[0-9:]*>//' | FileCheck %s --strict-whitespace --match-full-lines
// Not vetted: the names mean nothing.

package p

func _() {
outer:
	for k, v := range m {
		continue outer
	}
	for i := 0; i < n; i++ {
	}
	if x := f(); x {
	} else if y {
	}
	switch t := x.(type) {
	case A, B:
	default:
	}
	select {
	case v, ok := <-c:
	case c <- v:
	}
	go f()
	defer g()
	a, b = b, a
	return a
}

//      CHECK:File
// CHECK-NEXT:  Ident p
// CHECK-NEXT:  FuncDecl
// CHECK-NEXT:    Ident _
// CHECK-NEXT:    FuncType
// CHECK-NEXT:    BlockStmt
// CHECK-NEXT:      LabeledStmt
// CHECK-NEXT:        Ident outer
// CHECK-NEXT:        RangeStmt :=
// CHECK-NEXT:          Ident k
// CHECK-NEXT:          Ident v
// CHECK-NEXT:          Ident m
// CHECK-NEXT:          BlockStmt
// CHECK-NEXT:            BranchStmt continue
// CHECK-NEXT:              Ident outer
// CHECK-NEXT:      ForStmt
// CHECK-NEXT:        AssignStmt :=
// CHECK-NEXT:          Ident i
// CHECK-NEXT:          BasicLit 0
// CHECK-NEXT:        BinaryExpr <
// CHECK-NEXT:          Ident i
// CHECK-NEXT:          Ident n
// CHECK-NEXT:        IncDecStmt +
// CHECK-NEXT:          Ident i
// CHECK-NEXT:        BlockStmt
// CHECK-NEXT:      IfStmt
// CHECK-NEXT:        AssignStmt :=
// CHECK-NEXT:          Ident x
// CHECK-NEXT:          CallExpr
// CHECK-NEXT:            Ident f
// CHECK-NEXT:        Ident x
// CHECK-NEXT:        BlockStmt
// CHECK-NEXT:        IfStmt
// CHECK-NEXT:          Ident y
// CHECK-NEXT:          BlockStmt
// CHECK-NEXT:      TypeSwitchStmt
// CHECK-NEXT:        TypeSwitchGuard
// CHECK-NEXT:          Ident t
// CHECK-NEXT:          Ident x
// CHECK-NEXT:        CaseClause
// CHECK-NEXT:          Ident A
// CHECK-NEXT:          Ident B
// CHECK-NEXT:        CaseClause
// CHECK-NEXT:      SelectStmt
// CHECK-NEXT:        CommClause
// CHECK-NEXT:          AssignStmt :=
// CHECK-NEXT:            Ident v
// CHECK-NEXT:            Ident ok
// CHECK-NEXT:            UnaryExpr <-
// CHECK-NEXT:              Ident c
// CHECK-NEXT:        CommClause
// CHECK-NEXT:          SendStmt
// CHECK-NEXT:            Ident c
// CHECK-NEXT:            Ident v
// CHECK-NEXT:      GoStmt
// CHECK-NEXT:        CallExpr
// CHECK-NEXT:          Ident f
// CHECK-NEXT:      DeferStmt
// CHECK-NEXT:        CallExpr
// CHECK-NEXT:          Ident g
// CHECK-NEXT:      AssignStmt =
// CHECK-NEXT:        Ident a
// CHECK-NEXT:        Ident b
// CHECK-NEXT:        Ident b
// CHECK-NEXT:        Ident a
// CHECK-NEXT:      ReturnStmt
// CHECK-NEXT:        Ident a
