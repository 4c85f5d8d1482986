; RUN: go-llc %s -emit=llvm | FileCheck %s --implicit-check-not='call {{.*}}@gort_frame' --implicit-check-not=resume
; RUN: go-llc %s -goarch=arm64 -emit=llvm | FileCheck %s

declare void @gort_frame_enter(ptr) nounwind
declare void @gort_frame_leave(ptr) nounwind
declare i1 @gort_frame_catch(ptr) nounwind
declare i32 @gort_personality(...)
declare void @body()

; CHECK-LABEL: @defers(
; CHECK:       store ptr null
; CHECK:       store ptr %frame, ptr
; CHECK:       invoke void @body()
; CHECK:       landingpad
define void @defers() personality ptr @gort_personality {
  %frame = alloca [2 x ptr]
  call void @gort_frame_enter(ptr %frame)
  invoke void @body() to label %done unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } cleanup
  %caught = call i1 @gort_frame_catch(ptr %frame)
  br i1 %caught, label %done, label %pass
pass:
  resume { ptr, i32 } %exception
done:
  call void @gort_frame_leave(ptr %frame)
  ret void
}
