// RUN: go-translate --import-go %s --mlir-print-debuginfo=false | FileCheck %s

package main

type Inner struct{ a, b int }

func (Inner) Value()    {}
func (*Inner) Pointer() {}

type Outer struct{ *Inner }

// CHECK-LABEL: go.func @main.use(
// CHECK:         go.iface.make %{{.+}} [@"main.(*Inner).Value"]
// CHECK:         go.iface.make %{{.+}} [@main.Outer.Value]
// CHECK:         go.closure @"main.Inner.Value-fm"(%{{.+}} : @main.Inner)
// CHECK:         go.closure @main.Outer.Pointer :
func use(i Inner, o Outer) (_, _ interface{ Value() }, _ func(), _ func(Outer)) {
	return i, o, o.Value, Outer.Pointer
}

// CHECK-LABEL: go.func shared @"main.(*Inner).Value"(
// CHECK-SAME:    wrapper
// CHECK:         "value method main.Inner.Value called using nil *Inner pointer"
// CHECK:         go.call @main.Inner.Value(

// CHECK: go.method_set @main.Inner {
// CHECK-NEXT: Pointer: {{.*}} = @"main.(*Inner).Pointer",
// CHECK-NEXT: Value: {{.*}} = @"main.(*Inner).Value" value @main.Inner.Value
