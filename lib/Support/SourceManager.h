// Source files and positions in them.

#ifndef GOMLIR_LIB_SUPPORT_SOURCEMANAGER_H
#define GOMLIR_LIB_SUPPORT_SOURCEMANAGER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <compare>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <vector>

namespace gomlir {

/// A byte in one of a SourceManager's files. Positions order as the files were
/// added, then by offset.
class Pos {
public:
  constexpr Pos() = default;
  constexpr explicit Pos(uint32_t raw) : raw(raw) {}

  constexpr bool isValid() const { return raw != 0; }
  constexpr uint32_t getRaw() const { return raw; }
  constexpr Pos operator+(uint32_t bytes) const { return Pos(raw + bytes); }
  constexpr auto operator<=>(const Pos &) const = default;

private:
  uint32_t raw = 0;
};

/// A position as people read it. Lines and columns count from 1 and columns
/// count bytes; 0 means unknown.
struct LineColumn {
  llvm::StringRef file;
  unsigned line = 0;
  unsigned column = 0;
};

/// Prints `file:line:column`, leaving out what is unknown.
llvm::raw_ostream &operator<<(llvm::raw_ostream &os, const LineColumn &place);

class SourceFile {
public:
  SourceFile(std::string path, std::unique_ptr<llvm::MemoryBuffer> buffer,
             Pos start)
      : path(std::move(path)), buffer(std::move(buffer)), start(start) {}

  llvm::StringRef getPath() const { return path; }
  /// The text is followed by a NUL byte.
  llvm::StringRef getText() const { return buffer->getBuffer(); }
  Pos getPos(uint32_t offset) const { return start + offset; }
  uint32_t getOffset(Pos pos) const { return pos.getRaw() - start.getRaw(); }

  /// Records that the byte at `pos` is at the given place, as a `//line`
  /// comment says. Directives are added in source order.
  void addLineDirective(Pos pos, std::string file, unsigned line,
                        unsigned column);

  /// Where `pos` is once line directives are applied.
  LineColumn resolve(Pos pos) const;
  /// Where `pos` is in this file's own text.
  LineColumn resolvePhysical(Pos pos) const;
  /// The line that holds `pos`, without its terminator.
  llvm::StringRef getLineText(Pos pos) const;

private:
  struct LineDirective {
    Pos pos;
    std::string file;
    unsigned line;
    unsigned column;
  };

  std::string path;
  std::unique_ptr<llvm::MemoryBuffer> buffer;
  Pos start;
  std::deque<LineDirective> lineDirectives;
  /// Computed on first use, since most imported files never need it.
  mutable std::vector<uint32_t> lineOffsets;
};

/// Owns the files that one compilation reads. It belongs to one thread.
class SourceManager {
public:
  /// Adds a NUL-terminated buffer under the name that positions report.
  SourceFile &addBuffer(llvm::StringRef path,
                        std::unique_ptr<llvm::MemoryBuffer> buffer);
  /// Adds a copy of `text`.
  SourceFile &addText(llvm::StringRef path, llvm::StringRef text);
  /// Reads and adds the file at `path`.
  llvm::Expected<SourceFile &> addFile(llvm::StringRef path);

  /// The file that holds the valid position `pos`.
  const SourceFile &getFile(Pos pos) const;
  /// Applies line directives. An invalid position gives an empty result.
  LineColumn resolve(Pos pos) const;

private:
  std::vector<std::unique_ptr<SourceFile>> files;
  Pos next{1};
};

} // namespace gomlir

#endif // GOMLIR_LIB_SUPPORT_SOURCEMANAGER_H
