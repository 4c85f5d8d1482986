// Goroutines and channels.

def Channel : Pointer<"rt::Channel">;

def GoRT_GoOp : GoRT_SafeOp<"go"> {
  let summary = "Start a goroutine";
  let description = "`function` is a `func()`; nil is a fatal error.";
  let arguments = (ins Pointer<"const rt::FuncValue">:$function);
}

def GoRT_ChanMakeOp : GoRT_Op<"chan_make"> {
  let summary = "Make a channel of elements of a shape";
  let description = "Panics if `capacity` is negative or too large.";
  let arguments = (ins Descriptor:$shape, Word:$capacity);
  let results = (outs Channel:$chan);
}

def GoRT_ChanSendOp : GoRT_Op<"chan_send"> {
  let summary = "Send the value at an address";
  let arguments = (ins Channel:$chan, Source:$element);
}

def GoRT_ChanRecvOp : GoRT_SafeOp<"chan_recv"> {
  let summary = "Receive a value into an address";
  let description = "A closed, empty channel stores zero and gives false.";
  let arguments = (ins Channel:$chan, Address:$element);
  let results = (outs Flag:$ok);
}

def GoRT_ChanTrySendOp : GoRT_Op<"chan_try_send"> {
  let summary = "Send, unless that would wait";
  let arguments = (ins Channel:$chan, Source:$element);
  let results = (outs Flag:$sent);
}

def GoRT_ChanTryRecvOp : GoRT_SafeOp<"chan_try_recv"> {
  let summary = "Receive, unless that would wait";
  let description = "The results are those of a `gort.select` of this one case.";
  let arguments = (ins Channel:$chan, Address:$element);
  let results = (outs Word:$index, Word:$ok);
}

def GoRT_ChanCloseOp : GoRT_Op<"chan_close"> {
  let summary = "Close a channel";
  let arguments = (ins Channel:$chan);
}

def GoRT_ChanLenOp : GoRT_SafeOp<"chan_len"> {
  let summary = "Count the elements queued in a channel, which may be nil";
  let arguments = (ins Channel:$chan);
  let results = (outs Word:$length);
}

def GoRT_ChanCapOp : GoRT_SafeOp<"chan_cap", [Pure]> {
  let summary = "Get the capacity of a channel, which may be nil";
  let arguments = (ins Channel:$chan);
  let results = (outs Word:$capacity);
}

def GoRT_SelectOp : GoRT_Op<"select"> {
  let summary = "Perform one of several sends and receives";
  let description = [{
    `cases` holds `count` records of 12 words. The first three are the channel
    (which may be nil), the address of the element, and 1 for a send or 0 for a
    receive. The rest is uninitialised scratch space for the runtime. `index` is
    the case chosen, or -1 if none is ready and `block` is false; `ok` is 0 if
    the case received from a closed channel, and otherwise 1.
  }];
  let arguments = (ins Pointer<"rt::SelectCase">:$cases, Word:$count,
                       Flag:$block);
  let results = (outs Word:$index, Word:$ok);
}

def GoRT_SelectPairOp : GoRT_Op<"select_pair"> {
  let summary = "A `gort.select` of exactly two cases";
  let arguments = (ins Pointer<"rt::SelectCase">:$cases, Flag:$block);
  let results = (outs Word:$index, Word:$ok);
}
