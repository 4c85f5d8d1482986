#include "lib/Support/SourceManager.h"

#include "lib/Support/Files.h"

#include "llvm/ADT/STLExtras.h"

#include <limits>

using llvm::StringRef;

namespace gomlir {

llvm::raw_ostream &operator<<(llvm::raw_ostream &os, const LineColumn &place) {
  os << place.file;
  if (place.line)
    os << ':' << place.line;
  if (place.line && place.column)
    os << ':' << place.column;
  return os;
}

void SourceFile::addLineDirective(Pos pos, std::string file, unsigned line,
                                  unsigned column) {
  // A file that is scanned again repeats its directives.
  if (lineDirectives.empty() || lineDirectives.back().pos < pos)
    lineDirectives.push_back({pos, std::move(file), line, column});
}

LineColumn SourceFile::resolvePhysical(Pos pos) const {
  if (lineOffsets.empty()) {
    StringRef text = getText();
    lineOffsets.push_back(0);
    for (size_t i = text.find('\n'); i != StringRef::npos;
         i = text.find('\n', i + 1))
      lineOffsets.push_back(i + 1);
  }
  uint32_t offset = getOffset(pos);
  unsigned line = llvm::upper_bound(lineOffsets, offset) - lineOffsets.begin();
  return {path, line, offset - lineOffsets[line - 1] + 1};
}

LineColumn SourceFile::resolve(Pos pos) const {
  LineColumn place = resolvePhysical(pos);
  auto after = llvm::partition_point(
      lineDirectives, [&](const LineDirective &d) { return d.pos <= pos; });
  if (after == lineDirectives.begin())
    return place;

  const LineDirective &directive = *std::prev(after);
  LineColumn origin = resolvePhysical(directive.pos);
  unsigned column = place.column;
  if (directive.column == 0)
    column = 0;
  else if (place.line == origin.line)
    column = directive.column + place.column - origin.column;
  return {directive.file, directive.line + place.line - origin.line, column};
}

StringRef SourceFile::getLineText(Pos pos) const {
  uint32_t lineStart = getOffset(pos) - (resolvePhysical(pos).column - 1);
  return getText().substr(lineStart).split('\n').first.rtrim('\r');
}

SourceFile &
SourceManager::addBuffer(StringRef path,
                         std::unique_ptr<llvm::MemoryBuffer> buffer) {
  Pos start = next;
  // The end of the file has a position too.
  next = next + (buffer->getBufferSize() + 1);
  return *files.emplace_back(
      std::make_unique<SourceFile>(path.str(), std::move(buffer), start));
}

SourceFile &SourceManager::addText(StringRef path, StringRef text) {
  return addBuffer(path, llvm::MemoryBuffer::getMemBufferCopy(text));
}

llvm::Expected<SourceFile &> SourceManager::addFile(StringRef path) {
  auto buffer = readFile(path);
  if (!buffer)
    return buffer.takeError();
  if ((*buffer)->getBufferSize() >=
      std::numeric_limits<uint32_t>::max() - next.getRaw())
    return llvm::createFileError(
        path, std::make_error_code(std::errc::file_too_large));
  return addBuffer(path, std::move(*buffer));
}

const SourceFile &SourceManager::getFile(Pos pos) const {
  auto after = llvm::partition_point(
      files, [&](const auto &file) { return file->getPos(0) <= pos; });
  return **std::prev(after);
}

LineColumn SourceManager::resolve(Pos pos) const {
  return pos.isValid() ? getFile(pos).resolve(pos) : LineColumn();
}

} // namespace gomlir
