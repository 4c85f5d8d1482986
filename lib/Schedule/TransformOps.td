// The steps of a schedule, as ops of the transform dialect.

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/IR/TransformTypes.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// No step consumes a handle: a loop stays itself through all of them.
class StepOp<string mnemonic> : Op<Transform_Dialect, "go." # mnemonic, [
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
    DeclareOpInterfaceMethods<TransformOpInterface>]> {
  let cppNamespace = "::gomlir::schedule";
  let extraClassDefinition = [{
    void $cppClass::getEffects(
        ::llvm::SmallVectorImpl<::mlir::MemoryEffects::EffectInstance> &effects) {
      ::mlir::transform::onlyReadsHandle(getOperation()->getOpOperands(), effects);
      ::mlir::transform::producesHandle(getOperation()->getOpResults(), effects);
      ::mlir::transform::modifiesPayload(effects);
    }
  }];
}

def Count : ConfinedAttr<I64Attr, [IntPositive]>;

def RaiseOp : StepOp<"raise"> {
  let summary = "Give a function's loops an affine form, behind a guard";
  let description = [{
    Takes the loop with the number `from`, which is 1 unless it is given, and
    all within it. The loops of a function are numbered in the order of their
    `for`. With `to`, it also takes the loops that follow up to that one, so
    that they can be fused. There is a result for each loop, in the same order.
  }];
  let arguments = (ins Transform_AnyOpType:$function, OptionalAttr<Count>:$from,
                       OptionalAttr<Count>:$to);
  let results = (outs Variadic<Transform_AnyOpType>:$loops);
  let assemblyFormat = [{
    $function (`from` $from^)? (`to` $to^)? attr-dict `` custom<Handles>(type($loops))
  }];
  let hasVerifier = 1;
}

def TileOp : StepOp<"tile"> {
  let summary = "Have loops run over tiles, and new ones over a tile's points";
  let description = [{
    Each loop must be directly within the one before. The results are the new
    loops, which lie within the last of the old. Statements between the old
    loops get loops of their own.
  }];
  let arguments = (ins Variadic<Transform_AnyOpType>:$loops,
      ConfinedAttr<DenseI64ArrayAttr,
                   [DenseArrayStrictlyPositive<DenseI64ArrayAttr>]>:$sizes);
  let results = (outs Variadic<Transform_AnyOpType>:$points);
  let assemblyFormat = [{
    $loops `by` $sizes attr-dict `` custom<Handles>(type($points))
  }];
  let hasVerifier = 1;
}

def InterchangeOp : StepOp<"interchange"> {
  let summary = "Nest loops in the given order, the outermost first";
  let description = [{
    Loops between them that are not named keep their depths. Statements between
    them get loops of their own.
  }];
  let arguments = (ins Variadic<Transform_AnyOpType>:$loops);
  let assemblyFormat = "$loops attr-dict";
  let hasVerifier = 1;
}

def FuseOp : StepOp<"fuse"> {
  let summary = "Make one loop of two that follow each other";
  let description = [{
    They must have the same number of iterations. Both handles then name the
    one loop.
  }];
  let arguments = (ins Transform_AnyOpType:$first, Transform_AnyOpType:$second);
  let assemblyFormat = "$first `,` $second attr-dict";
}

def PackOp : StepOp<"pack"> {
  let summary = "Give each iteration of a loop a copy of what it uses of an array";
  let description = [{
    The copy is in the order in which the inner loops use it, and is copied back
    if they write it. Those loops need bounds, which tiling gives. They are
    copied as they are, so unroll and vectorize them first: a small copy then
    lives in registers.
  }];
  let arguments = (ins StrAttr:$array, Transform_AnyOpType:$loop);
  let assemblyFormat = "$array `in` $loop attr-dict";
}

class WidenOp<string mnemonic> : StepOp<mnemonic> {
  let arguments = (ins Transform_AnyOpType:$loop, OptionalAttr<Count>:$count);
  let assemblyFormat = "$loop (`by` $count^)? attr-dict";
}

def UnrollOp : WidenOp<"unroll"> {
  let summary = "Copy a loop's body `count` times, or once for each iteration";
  let description = "The copies go through the inner loops together.";
}

def VectorizeOp : WidenOp<"vectorize"> {
  let summary = "Run `count` iterations, or all, as the lanes of vectors";
  let description = [{
    The loop need not be innermost. A vector may be wider than the target's.
  }];
}

def ParallelOp : StepOp<"parallel"> {
  let summary = "Spread a loop's iterations over GOMAXPROCS goroutines";
  let arguments = (ins Transform_AnyOpType:$loop);
  let assemblyFormat = "$loop attr-dict";
}
