// Maps. An op that takes a key panics if the key cannot be hashed.

def Go_MapMakeOp : Go_Op<"map.make"> {
  let summary = "`make` of a map";
  let arguments = !con((ins Go_Integer:$hint), Go_Storage);
  let results = (outs Res<Go_Map, "", [MemAlloc]>:$result);
  let assemblyFormat = [{
    (`stack` $stack^)? $hint attr-dict `:` custom<GoType>(type($hint)) `->`
    custom<GoType>(type($result))
  }];
}

def Go_MapLookupOp : Go_Op<"map.lookup", [
    Go_KeyOf<"map", "key">, Go_ElementOf<"map", "value">, Go_MayPanic]> {
  let summary = "`value, ok = map[key]`";
  let arguments = (ins Go_Map:$map, Go_Value:$key);
  let results = (outs Go_Value:$value, I1:$ok);
  let assemblyFormat = [{
    $map `[` $key `]` attr-dict `:` custom<GoType>(type($map))
  }];
}

def Go_MapSlotOp : Go_Op<"map.slot", [
    Go_KeyOf<"map", "key">,
    TypesMatchWith<"result points to an element", "map", "result",
                   "::gomlir::go::elementPointerType($_self)">]> {
  let summary = "The address of an element, added as zero if it was missing";
  let description = [{
    The address is good until the map next changes. Panics on a nil map.
  }];
  let arguments = (ins Go_Map:$map, Go_Value:$key);
  let results = (outs Go_Pointer:$result);
  let assemblyFormat = [{
    $map `[` $key `]` attr-dict `:` custom<GoType>(type($map))
  }];
}

def Go_MapDeleteOp : Go_Op<"map.delete", [Go_KeyOf<"map", "key">]> {
  let summary = "`delete`";
  let arguments = (ins Go_Map:$map, Go_Value:$key);
  let assemblyFormat = [{
    $map `[` $key `]` attr-dict `:` custom<GoType>(type($map))
  }];
}

def Go_MapRangeOp : Go_Op<"map.range"> {
  let summary = "Start an iteration, at the first entry";
  let description = [{
    The iterator is good until the function returns or the op runs again.
  }];
  let arguments = (ins Go_Map:$map);
  let results = (outs Go_MapIteratorType:$iterator);
  let assemblyFormat = [{
    $map attr-dict `:` custom<Iteration>(type($map), type($iterator))
  }];
  let hasVerifier = 1;
}

class Go_MapIteratorOp<string mnemonic, string text, list<Trait> traits>
    : Go_Op<mnemonic, traits> {
  let summary = text;
  let arguments = (ins Go_MapIteratorType:$iterator);
  let assemblyFormat = [{
    $iterator attr-dict `:` custom<GoType>(type($iterator))
  }];
}

def Go_MapMoreOp : Go_MapIteratorOp<"map.more",
    "Whether an iterator is at an entry", [MemoryEffects<[MemRead]>]> {
  let results = (outs I1:$result);
}

def Go_MapEntryOp : Go_MapIteratorOp<"map.entry",
    "The entry that an iterator is at", [MemoryEffects<[MemRead]>,
    Go_KeyOf<"iterator", "key">, Go_ElementOf<"iterator", "value">]> {
  let results = (outs Go_Value:$key, Go_Value:$value);
}

def Go_MapNextOp
    : Go_MapIteratorOp<"map.next", "Move an iterator to the next entry", []>;
