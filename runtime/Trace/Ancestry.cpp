#include "runtime/Trace/Ancestry.h"

#include "runtime/Base/Fatal.h"
#include "runtime/Trace/Walk.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace rt {

constinit int64_t ancestorLimit;

static Ancestor *describeLineage(const Goroutine &parent) {
  int64_t inherited = 0;
  while (parent.ancestors && parent.ancestors[inherited].id &&
         inherited + 1 < ancestorLimit)
    ++inherited;
  auto *ancestors =
      static_cast<Ancestor *>(std::calloc(inherited + 2, sizeof(Ancestor)));
  check(ancestors != nullptr, "runtime: out of memory");
  ancestors->id = parent.id;
  ancestors->creatorPc = parent.creatorPc;
  ancestors->depth =
      collectStack(parent, stoppedFrame(parent), ancestors->counters).size();
  std::copy_n(parent.ancestors, inherited, ancestors + 1);
  return ancestors;
}

void recordAncestors(Goroutine &child, const Goroutine *parent) {
  std::free(std::exchange(child.ancestors,
                          parent ? describeLineage(*parent) : nullptr));
}

} // namespace rt
