// RUN: go-opt %s --go-flatten | go-opt --mlir-print-debuginfo=false | FileCheck %s

go.func @use(int8)

// CHECK-LABEL: @if_with_result(
// CHECK-SAME:    %[[C:.*]]: bool, %[[A:.*]]: int8, %[[B:.*]]: int8) -> int8 {
// CHECK-NEXT:    cf.cond_br %[[C]], ^[[THEN:.*]], ^[[ELSE:.*]]
// CHECK-NEXT:  ^[[THEN]]:
// CHECK-NEXT:    cf.br ^[[JOIN:.*]](%[[A]] : i8)
// CHECK-NEXT:  ^[[ELSE]]:
// CHECK-NEXT:    cf.br ^[[JOIN]](%[[B]] : i8)
// CHECK-NEXT:  ^[[JOIN]](%[[RESULT:.*]]: i8):
// CHECK-NEXT:    go.return %[[RESULT]]
go.func @if_with_result(%c: bool, %a: int8, %b: int8) -> int8 attributes {structured} {
  %0 = go.if %c -> int8 {
    go.yield %a : int8
  } else {
    go.yield %b : int8
  }
  go.return %0 : int8
}

// CHECK-LABEL: @exits_of_outer_loop(
// CHECK-NEXT:    cf.br ^[[HEADER:.*]]
// CHECK-NEXT:  ^[[HEADER]]:
// CHECK-NEXT:    cf.cond_br %{{.*}}, ^[[BODY:.*]], ^[[EXIT:.*]]
// CHECK-NEXT:  ^[[BODY]]:
// CHECK:         cf.cond_br %{{.*}}, ^[[THEN:.*]], ^[[REST:.*]]
// CHECK-NEXT:  ^[[THEN]]:
// CHECK-NEXT:    cf.br ^[[EXIT]]
// CHECK-NEXT:  ^[[REST]]:
// CHECK-NEXT:    cf.br ^[[POST:.*]]
// CHECK-NEXT:  ^[[POST]]:
// CHECK-NEXT:    go.call @use
// CHECK-NEXT:    cf.br ^[[HEADER]]
// CHECK-NEXT:  ^[[EXIT]]:
// CHECK-NEXT:    go.return
go.func @exits_of_outer_loop(%c: bool, %n: int8) attributes {structured} {
  go.for "outer" while {
    go.condition %c
  } do {
    go.for "inner" do {
      go.if %c {
        go.break "outer"
      }
      go.continue "outer"
    }
    go.yield
  } post {
    go.call @use(%n) : (int8)
    go.yield
  }
  go.return
}

// CHECK-LABEL: @switch_without_default(
// CHECK-NEXT:    %[[WIDE:.*]] = go.convert %{{.*}} : int8 to int64
// CHECK-NEXT:    cf.switch %[[WIDE]] : i64, [
// CHECK-NEXT:      default: ^[[DEFAULT:.*]],
// CHECK-NEXT:      1: ^[[FIRST:.*]],
// CHECK-NEXT:      2: ^[[FIRST]],
// CHECK-NEXT:      3: ^[[SECOND:.*]]
// CHECK:       ^[[DEFAULT]]:
// CHECK-NEXT:    %[[NOT:.*]] = go.not %[[WIDE]]
// CHECK-NEXT:    cf.switch %[[NOT]] : i64, [
// CHECK-NEXT:      default: ^[[NONE:.*]],
// CHECK-NEXT:      4: ^[[SECOND]]
// CHECK:       ^[[NONE]]:
// CHECK-NEXT:    cf.br ^[[EXIT:.*]]
// CHECK-NEXT:  ^[[FIRST]]:
// CHECK-NEXT:    cf.br ^[[SECOND]]
// CHECK-NEXT:  ^[[SECOND]]:
// CHECK-NEXT:    cf.br ^[[EXIT]]
go.func @switch_without_default(%n: int8) attributes {structured} {
  go.switch "s" %n : int8
  case 1, 2 {
    go.fallthrough
  }
  case 3, -5 {
    go.yield
  }
  go.return
}

// CHECK-LABEL: @goto_skips_a_part(
// CHECK-NOT:     go.call
// CHECK:       ^[[END:.*]]: // 2 preds
// CHECK-NEXT:    cf.br ^[[END]]
// CHECK-NEXT:  }
go.func @goto_skips_a_part(%n: int8) attributes {structured} {
  go.labeled {
    go.goto "end"
  } label "skipped" {
    go.call @use(%n) : (int8)
    go.yield
  } label "end" {
    go.goto "end"
  }
  go.return
}

// CHECK-LABEL: @defer_scope(
// CHECK:         go.defer.enter %[[FRAME:.*]] keeps %{{.*}} body ^[[BODY:.*]] recovered ^[[DONE:.*]]
// CHECK-NEXT:  ^[[BODY]]:
// CHECK-NEXT:    cf.br ^[[DONE]]
// CHECK-NEXT:  ^[[DONE]]:
// CHECK-NEXT:    go.defer.run %[[FRAME]]
go.func @defer_scope(%result: *int8) attributes {structured} {
  %frame = go.defer.frame
  go.defer.scope "return" %frame keeps %result : *int8 {
    go.break "return"
  }
  go.return
}
