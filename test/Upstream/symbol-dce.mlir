// RUN: go-opt %s --symbol-dce --mlir-print-debuginfo=false | FileCheck %s --implicit-check-not=unused

// CHECK: go.type @T
go.type @T = int
go.method_set @T {M: func() = @method}

go.func @unused_declaration()
go.global @unused_variable : int
go.global internal @unused_table : int = 1

go.func shared @unused_instance() {
  go.return
}

// CHECK: go.func shared @method
go.func shared @method(%p: *@T) {
  go.return
}

// CHECK: go.func @exported
go.func @exported() {
  go.return
}

// CHECK: go.func retained @promised
go.func retained @promised() {
  go.return
}

// CHECK: go.func internal @linked
go.func internal @linked() attributes {link_name = "other.linked"} {
  go.return
}
