// Maps. These entry points are Go's own, from internal/runtime/maps and the
// files of package runtime that are loaded from GOROOT.

class GoRT_MapOp<string mnemonic, string function> : GoRT_Op<mnemonic> {
  let symbol = "runtime." # function;
}

def GoRT_MapMakeOp : GoRT_MapOp<"map_make", "makemap"> {
  let summary = "Make a map, in `storage` unless that is nil";
  let arguments = (ins Descriptor:$descriptor, Word:$hint, Address:$storage);
  let results = (outs Address:$map);
}

multiclass GoRT_KeyedOps<string suffix, string variant, string keys, dag key> {
  defvar operands = !con((ins Descriptor:$descriptor, Address:$map), key);

  def Lookup # NAME # Op
      : GoRT_MapOp<"map_lookup" # suffix, "mapaccess2" # variant> {
    let summary = "Find the element of " # keys;
    let description = "Without one, `element` points to 1024 zero bytes.";
    let arguments = operands;
    let results = (outs Address:$element, Flag:$ok);
  }
  def Assign # NAME # Op
      : GoRT_MapOp<"map_assign" # suffix, "mapassign" # variant> {
    let summary = "Find or add the element of " # keys;
    let arguments = operands;
    let results = (outs Address:$element);
  }
  def Delete # NAME # Op
      : GoRT_MapOp<"map_delete" # suffix, "mapdelete" # variant> {
    let summary = "Remove the element of " # keys;
    let arguments = operands;
  }
}

defm Any : GoRT_KeyedOps<"", "", "the key at an address", (ins Source:$key)>;
defm Key32 : GoRT_KeyedOps<"32", "_fast32", "a 32-bit key", (ins Word32:$key)>;
defm Key64 : GoRT_KeyedOps<"64", "_fast64", "a 64-bit key", (ins Word:$key)>;
defm String : GoRT_KeyedOps<"_string", "_faststr", "a string key",
                            (ins Source:$data, Word:$length)>;

def GoRT_AssignPointerOp
    : GoRT_MapOp<"map_assign_pointer", "mapassign_fast64ptr"> {
  let summary = "Find or add the element of a pointer key";
  let arguments = (ins Descriptor:$descriptor, Address:$map, Address:$key);
  let results = (outs Address:$element);
}

def GoRT_MapClearOp : GoRT_MapOp<"map_clear", "mapclear"> {
  let summary = "Remove every element";
  let arguments = (ins Descriptor:$descriptor, Address:$map);
}

def GoRT_MapIterStartOp : GoRT_MapOp<"map_iter_start", "mapIterStart"> {
  let summary = "Put a zeroed iterator on the first element";
  let description = [{
    The iterator's first two words point to the key and the element. The first
    is nil at the end.
  }];
  let arguments = (ins Descriptor:$descriptor, Address:$map, Address:$iterator);
}

def GoRT_MapIterNextOp : GoRT_MapOp<"map_iter_next", "mapIterNext"> {
  let summary = "Move an iterator to the next element";
  let arguments = (ins Address:$iterator);
}

class GoRT_HashOp<string mnemonic, string function, string text,
                  dag rest = (ins)> : GoRT_ReadingOp<mnemonic> {
  let summary = "Hash " # text;
  let symbol = "runtime." # function;
  let arguments = !con((ins Source:$value, Word:$seed), rest);
  let results = (outs Word:$hash);
}

def GoRT_HashBytesOp
    : GoRT_HashOp<"hash_bytes", "memhash", "plain bytes", (ins Word:$size)>;
def GoRT_Hash32Op : GoRT_HashOp<"hash32", "memhash32", "4 plain bytes">;
def GoRT_Hash64Op : GoRT_HashOp<"hash64", "memhash64", "8 plain bytes">;

def GoRT_HashStringOp : GoRT_MapOp<"hash_string", "strhash"> {
  let summary = "Hash the string at an address";
  let exits = "Returns";
  let arguments = (ins Source:$value, Word:$seed);
  let results = (outs Word:$hash);
}

def GoRT_HashValueOp : GoRT_MapOp<"hash_value", "typehash"> {
  let summary = "Hash a value of any comparable type";
  let arguments = (ins Descriptor:$descriptor, Source:$value, Word:$seed);
  let results = (outs Word:$hash);
}
