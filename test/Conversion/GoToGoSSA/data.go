// RUN: go-translate --import-go %s | go-opt --go-to-gossa --mlir-print-debuginfo=false | FileCheck %s

package p

type T struct {
	N    int16
	Name string `json:"name"`
}

func (T) M() {}

// CHECK-DAG: gossa.global @p.V size 24 align 8 = "\01\02\00\00\00\00\00\00\00\00\00\00\00\00\00\00\03" with [#gossa.reloc<8, 8, @"go:string.
// CHECK-DAG: gossa.global internal @"go_roots:p.V" {{.*}}@p.V + 0>, #gossa.reloc<8, 8, @"go:shape.24.8.02" + 0>] {constant, section = "go_roots"}
var V = T{0x201, "abc"}

// CHECK-DAG: gossa.global @"type:p.T" {{.*}}Name\0Bjson:\22name\22{{.*}}p.T{{.*}}@"go:equal.p.T"{{.*}}@"p.(*T).M"{{.*}}@p.T.M
// CHECK-DAG: gossa.global @"type:*p.T"
// CHECK-DAG: gossa.global shared @"go:itab.p.T,interface { M() }"
var I interface{ M() } = T{}

// CHECK-DAG: gossa.global shared @"type:chan (<-chan func(...int) (string, error))"
// CHECK-DAG: gossa.global internal @"go_typelinks:type:chan (<-chan func(...int) (string, error))"
func Boxed(c chan (<-chan func(...int) (string, error))) any { return c }
