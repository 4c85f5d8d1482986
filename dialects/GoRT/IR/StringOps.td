// Strings. A `buffer` is nil, or the caller's room for 32 elements of a result
// that does not escape.

def GoRT_StringConcatOp : GoRT_SafeOp<"string_concat"> {
  let summary = "Concatenate an array of strings";
  let arguments = (ins Address:$buffer, Source:$strings, Word:$count);
  let results = (outs Address:$data, Word:$length);
}

def GoRT_StringCompareOp : GoRT_ReadingOp<"string_compare"> {
  let summary = "Order two strings: negative, zero or positive";
  let arguments = (ins Source:$lhs, Word:$lhsLength, Source:$rhs,
                       Word:$rhsLength);
  let results = (outs Word:$order);
}

def GoRT_DecodeRuneOp : GoRT_ReadingOp<"decode_rune"> {
  let summary = "Decode the rune, not ASCII, at an index of a string";
  let symbol = "runtime.decoderune";
  let arguments = (ins Source:$data, Word:$length, Word:$index);
  let results = (outs Word32:$rune, Word:$next);
}

def GoRT_BytesToStringOp : GoRT_SafeOp<"bytes_to_string"> {
  let summary = "Copy bytes for a string of the same length";
  let arguments = (ins Address:$buffer, Source:$bytes, Word:$length);
  let results = (outs Address:$data);
}

def GoRT_StringToBytesOp : GoRT_SafeOp<"string_to_bytes"> {
  let summary = "Copy a string for a slice, never nil, of the same length";
  let arguments = (ins Address:$buffer, Source:$string, Word:$length);
  let results = (outs Address:$data, Word:$capacity);
}

def GoRT_RunesToStringOp : GoRT_SafeOp<"runes_to_string"> {
  let summary = "Encode runes as a string";
  let arguments = (ins Address:$buffer, Source:$runes, Word:$count);
  let results = (outs Address:$data, Word:$length);
}

def GoRT_CountRunesOp : GoRT_ReadingOp<"count_runes"> {
  let summary = "Count the runes of a string";
  let symbol = "runtime.countrunes";
  let arguments = (ins Source:$data, Word:$length);
  let results = (outs Word:$count);
}

def GoRT_StringToRunesOp : GoRT_SafeOp<"string_to_runes"> {
  let summary = "Decode a string of `count` runes for a slice, never nil";
  let arguments = (ins Address:$buffer, Source:$string, Word:$length,
                       Word:$count);
  let results = (outs Address:$data, Word:$capacity);
}

def GoRT_RuneToStringOp : GoRT_SafeOp<"rune_to_string"> {
  let summary = "Encode one code point, valid or not, as a string";
  let arguments = (ins Address:$buffer, Word:$rune);
  let results = (outs Address:$data, Word:$length);
}
