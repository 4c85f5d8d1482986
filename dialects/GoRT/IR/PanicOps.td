// Defer, panic and recover. docs/abi.md has the protocol of frames.

def Frame : Pointer<"rt::Frame">;

def GoRT_FrameEnterOp : GoRT_SafeOp<"frame_enter"> {
  let summary = "Make a frame the goroutine's newest, with nothing deferred";
  let arguments = (ins Frame:$frame);
}

def GoRT_FrameLeaveOp : GoRT_SafeOp<"frame_leave"> {
  let summary = "Unlink the newest frame, whose deferred calls have run";
  let arguments = (ins Frame:$frame);
}

def GoRT_FrameCatchOp : GoRT_SafeOp<"frame_catch"> {
  let summary = "End the unwinding, if this frame is the one that recovered";
  let arguments = (ins Frame:$frame);
  let results = (outs Flag:$caught);
}

def GoRT_RecoverOp : GoRT_SafeOp<"recover"> {
  let summary = "Stop the panic whose deferred call is the caller";
  let results = (outs Descriptor:$descriptor, Address:$data);
}

def GoRT_PanicValueOp
    : GoRT_PanicOp<"panic", "Panic with an empty interface",
                   (ins Descriptor:$descriptor, Address:$data)>;

def GoRT_PanicNilOp : GoRT_PanicOp<"panic_nil", "Panic on a nil dereference">;

def GoRT_PanicDivideOp
    : GoRT_PanicOp<"panic_divide", "Panic on an integer division by zero">;

def GoRT_PanicShiftOp
    : GoRT_PanicOp<"panic_shift", "Panic on a negative shift count">;

def GoRT_PanicBoundsOp
    : GoRT_PanicOp<"panic_bounds", "Panic on an index out of range",
                   (ins Word:$x, Word:$y, Word:$code)> {
  let description = [{
    `code` is twice a `BoundsErrorCode` of internal/abi, plus one if `x` is
    signed. `x` and `y` are as in the runtime's `boundsError`.
  }];
}

def GoRT_PanicMakeSliceOp
    : GoRT_PanicOp<"panic_make_slice", "Panic on a bad length or capacity",
                   (ins Word:$length, Word:$limit)> {
  let description = [{
    The length is at fault if it is negative or above `limit`, and otherwise
    the capacity is.
  }];
}

def GoRT_PanicTypeAssertOp
    : GoRT_PanicOp<"panic_type_assert", "Panic on a failed type assertion",
                   (ins Descriptor:$have, Descriptor:$want,
                        Descriptor:$operand)> {
  let description = [{
    `have` is the dynamic type, or nil, and `operand` the static one. `want` may
    be an interface type.
  }];
}

def GoRT_PanicRangeOp
    : GoRT_PanicOp<"panic_range", "Panic on a misbehaving range function",
                   (ins Word:$state)> {
  let description = "`state` is an `RF_State` of internal/abi.";
}

def GoRT_PanicNilReceiverOp
    : GoRT_PanicOp<"panic_nil_receiver",
                   "Panic, with a text, on a value method of a nil pointer",
                   (ins Source:$text, Word:$length)>;
