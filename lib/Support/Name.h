#ifndef GOMLIR_LIB_SUPPORT_NAME_H
#define GOMLIR_LIB_SUPPORT_NAME_H

#include "llvm/ADT/DenseMapInfo.h"
#include "llvm/ADT/StringMapEntry.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

namespace gomlir {

/// An identifier's spelling, interned for the life of the process, so that it
/// compares and hashes as a pointer. The default name is empty.
class Name {
public:
  constexpr Name() = default;
  /// May be called from any thread.
  static Name get(llvm::StringRef spelling);

  llvm::StringRef str() const { return entry ? entry->getKey() : ""; }
  bool empty() const { return !entry; }
  bool isBlank() const { return str() == "_"; }
  /// Whether the first character is an upper-case letter.
  bool isExported() const { return entry && entry->getValue(); }

  bool operator==(const Name &) const = default;
  bool operator==(llvm::StringRef spelling) const { return str() == spelling; }

private:
  using Entry = llvm::StringMapEntry<bool>;
  friend struct llvm::DenseMapInfo<Name>;
  explicit Name(const Entry *entry) : entry(entry) {}

  const Entry *entry = nullptr;
};

inline llvm::raw_ostream &operator<<(llvm::raw_ostream &os, Name name) {
  return os << name.str();
}

} // namespace gomlir

template <>
struct llvm::DenseMapInfo<gomlir::Name> {
  using Name = gomlir::Name;
  using Base = DenseMapInfo<const Name::Entry *>;
  static Name getEmptyKey() { return Name(Base::getEmptyKey()); }
  static Name getTombstoneKey() { return Name(Base::getTombstoneKey()); }
  static unsigned getHashValue(Name name) {
    return Base::getHashValue(name.entry);
  }
  static bool isEqual(Name a, Name b) { return a == b; }
};

#endif // GOMLIR_LIB_SUPPORT_NAME_H
