#include "dialects/Go/Analysis/Concurrency/Describe.h"

#include "dialects/Go/Analysis/Concurrency/Locks.h"

using namespace mlir;

namespace gomlir::go::concurrency {

using State = Goroutine::State;
using Kind = Wait::Kind;

static std::string dropPath(StringRef symbol) {
  StringRef generic = symbol.split('[').first;
  return generic.substr(generic.find('.', generic.rfind('/') + 1) + 1).str();
}

std::string describe(const Cell *cell) {
  Operation *origin = cell ? cell->origin : nullptr;
  if (auto variable = dyn_cast_if_present<AllocOp>(origin))
    return variable.getName().value_or("").str();
  if (auto global = dyn_cast_if_present<GlobalOp>(origin))
    return dropPath(global.getName());
  auto field = dyn_cast_if_present<FieldAddrOp>(origin);
  if (!field)
    return "";
  Type record = elementType(field.getBase().getType());
  auto named = dyn_cast<NamedType>(record);
  FieldAttr declared = getAs<StructType>(record).getFields()[field.getIndex()];
  // What embeds a mutex is used as one.
  std::string whole;
  if (!named || declared.getEmbedded())
    whole = describe(cell->parent);
  if (declared.getEmbedded() && !whole.empty())
    return whole;
  if (named)
    whole = dropPath(named.getName());
  return (whole.empty() ? "" : whole + ".") + declared.getName().str();
}

std::string nameOf(StringRef noun, const Primitive *primitive) {
  std::string name = describe(primitive->cell);
  return name.empty() ? "a " + noun.str() : noun.str() + " " + name;
}

/// Nothing unless a holder has ended.
static std::optional<Finding> describeKeptLock(Goroutine &goroutine,
                                               const std::string &name) {
  Primitive *mutex = goroutine.waits[0].getPrimitive();
  const auto *hold = llvm::find_if(mutex->holds, [](auto each) {
    return each.goroutine->state == State::Done;
  });
  if (hold == mutex->holds.end())
    return std::nullopt;
  Finding finding{goroutine.locate(), "goroutine can block for ever on " +
                                          name + ", which stays locked"};
  finding.note(hold->op, "a goroutine locks it here, and ends without "
                         "unlocking it");
  finding.related.push_back(hold->op);
  return finding;
}

static Finding describeLockCycle(ArrayRef<Goroutine *> cycle) {
  Goroutine &goroutine = *cycle.front();
  const Wait &wait = goroutine.waits[0];
  std::string inner = describe(wait.getPrimitive()->cell);
  std::string outer = describe(cycle.back()->waits[0].getPrimitive()->cell);
  bool isNamedPair = cycle.size() == 2 && wait.kind != Kind::Once &&
                     !inner.empty() && !outer.empty() && inner != outer;
  Finding finding{goroutine.locate()};
  finding.isLockCycle = true;
  finding.message =
      isNamedPair
          ? "mutexes " + outer + " and " + inner + " are locked in two orders"
          : "mutexes are locked in two orders, so goroutines can block for "
            "ever";
  Goroutine *previous = cycle.back();
  for (Goroutine *each : cycle) {
    Primitive *held = previous->waits[0].getPrimitive();
    bool isFirst = each == &goroutine;
    finding.note(findHold(held, each)->op,
                 (isFirst ? "this goroutine holds " : "another holds ") +
                     nameOf("mutex", held) + " from here");
    if (!isFirst) {
      finding
          .note(each->locate(),
                "and waits here for " +
                    nameOf("mutex", each->waits[0].getPrimitive()))
          .note(each->start, "that goroutine starts here");
      finding.related.push_back(each->locate());
    }
    previous = each;
  }
  return finding;
}

static Finding describeReentry(Goroutine &goroutine, const std::string &name) {
  const Wait &wait = goroutine.waits[0];
  const Primitive::Hold *hold = findHold(wait.getPrimitive(), &goroutine);
  bool isRead = wait.kind == Kind::RLock && !hold->isExclusive;
  Finding finding{goroutine.locate()};
  finding.message =
      name + (wait.kind == Kind::Once
                  ? " is entered again from its own function"
              : isRead ? " is read-locked twice, and blocks for ever if a "
                         "writer comes between"
                       : " is locked twice");
  finding.note(hold->op, wait.kind == Kind::Once ? "it is first entered here"
                                                 : "it is first locked here");
  size_t added = 0;
  for (size_t i = hold->depth - 1; i + 1 < goroutine.frames.size(); ++i)
    if (Operation *site = goroutine.frames[i].site;
        site && site != finding.op && site != hold->op && added++ < maxNotes)
      finding.note(site, "it is still held at this call");
  if (isRead)
    for (Goroutine *writer : wait.object->waiters)
      if (writer->waits[0].kind == Kind::Lock) {
        finding.note(writer->locate(), "a writer locks it here");
        finding.related.push_back(writer->locate());
        break;
      }
  return finding;
}

static Finding describeWait(Goroutine &goroutine) {
  const Wait &first = goroutine.waits[0];
  Finding finding{goroutine.locate(), "goroutine can block for ever "};
  if (Primitive *primitive = first.getPrimitive()) {
    finding.message +=
        "waiting on " +
        nameOf(first.kind == Kind::Cond ? "Cond" : "WaitGroup", primitive);
    Operation *origin = primitive->cell->origin;
    if (!isa_and_present<FieldAddrOp>(origin))
      finding.note(origin, "it is made here");
  } else if (goroutine.waits.size() > 1) {
    finding.message += "in a select";
  } else {
    finding.message +=
        first.kind == Kind::Send ? "sending on " : "receiving from ";
    finding.message += first.object ? "a channel" : "a nil channel";
  }
  for (const Wait &wait : goroutine.waits)
    if (Channel *channel = wait.getChannel())
      finding.note(channel->origin,
                   channel->isSignal
                       ? "the context is made here, and is not cancelled"
                   : channel->driver != Channel::Driver::None
                       ? "the timer is made here, and does not run"
                       : "the channel is made here");
  if (Primitive *mutex = findContended(goroutine))
    finding.note(findHold(mutex, &goroutine)->op,
                 "it holds " + nameOf("mutex", mutex) + " from here");
  return finding;
}

std::optional<Finding> describeStuck(Goroutine &goroutine) {
  if (!waitsForLock(goroutine))
    return describeWait(goroutine);
  SmallVector<Goroutine *> cycle = findLockCycle(&goroutine);
  if (cycle.size() > 1)
    return describeLockCycle(cycle);
  const Wait &wait = goroutine.waits[0];
  std::string name =
      nameOf(wait.kind == Kind::Once ? "Once" : "mutex", wait.getPrimitive());
  if (cycle.empty())
    return describeKeptLock(goroutine, name);
  return describeReentry(goroutine, name);
}

} // namespace gomlir::go::concurrency
