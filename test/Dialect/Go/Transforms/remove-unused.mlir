// RUN: go-opt %s --go-remove-unused | FileCheck %s --implicit-check-not=@unused

go.func @unused_declaration()
go.global internal @unused_variable : func() = @unused_cycle
go.func shared @unused_cycle() {
  %0 = go.address_of @unused_variable : *func()
  go.return
}

// CHECK: go.func @copy() loc
go.func imported @copy() {
  go.call @unused_declaration() : ()
  go.return
}

// CHECK: go.func internal @in_variable()
go.func internal @in_variable() {
  go.call @copy() : ()
  go.return
}
go.global @variable : func() = @in_variable

// CHECK: go.func shared @method(
go.func shared @method(%p: *struct{}) {
  go.return
}
go.method_set retained struct{} {M: func() = @method}

// CHECK: go.func retained @promised()
go.func retained @promised() {
  go.return
}
