#include "lib/Support/Diagnostics.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <map>
#include <set>

using llvm::StringRef;

namespace gomlir {

std::string substituteArguments(StringRef format,
                                llvm::ArrayRef<std::string> arguments) {
  std::string text;
  while (!format.empty()) {
    bool isPlaceholder =
        format.size() >= 3 && format[0] == '{' && llvm::isDigit(format[1]) &&
        format[2] == '}' &&
        static_cast<size_t>(format[1] - '0') < arguments.size();
    if (isPlaceholder)
      text += arguments[format[1] - '0'];
    else
      text += format.front();
    format = format.drop_front(isPlaceholder ? 3 : 1);
  }
  return text;
}

void printPlace(llvm::raw_ostream &os, LineColumn place,
                const DiagnosticStyle &style) {
  os.enable_colors(style.useColor);
  os.changeColor(llvm::raw_ostream::SAVEDCOLOR, /*Bold=*/true);
  if (!style.workingDirectory.empty() &&
      place.file.consume_front(style.workingDirectory + "/") &&
      !place.file.contains('/'))
    os << "./";
  (os << place << ':').resetColor() << ' ';
}

static void printCaret(llvm::raw_ostream &os, const SourceFile &file, Pos pos) {
  constexpr size_t longestLineShown = 400;
  StringRef line = file.getLineText(pos);
  if (line.size() > longestLineShown)
    return;
  os << "    " << line << "\n    ";
  for (char c : line.take_front(file.resolvePhysical(pos).column - 1)) {
    bool continuesRune = (c & 0xC0) == 0x80;
    if (!continuesRune)
      os << (c == '\t' ? '\t' : ' ');
  }
  os.changeColor(llvm::raw_ostream::GREEN, /*Bold=*/true) << '^';
  os.resetColor() << '\n';
}

void DiagnosticEngine::print(llvm::raw_ostream &os,
                             const DiagnosticStyle &style) const {
  os.enable_colors(style.useColor);
  std::multimap<Pos, const Report *> sorted;
  for (const Report &report : reports)
    sorted.emplace(report.pos, &report);

  std::set<std::tuple<Pos, StringRef, StringRef>> seen;
  for (const Report *report : llvm::make_second_range(sorted)) {
    if (!seen.emplace(report->pos, report->place, report->message).second)
      continue;
    if (style.errorLimit && seen.size() > style.errorLimit) {
      os << "\ttoo many errors\n";
      return;
    }

    if (report->pos.isValid())
      printPlace(os, sources.resolve(report->pos), style);
    else if (!report->place.empty())
      printPlace(os, {report->place}, style);
    os.changeColor(llvm::raw_ostream::RED, /*Bold=*/true) << report->message;
    os.resetColor() << '\n';
    if (style.showSource && report->pos.isValid())
      printCaret(os, sources.getFile(report->pos), report->pos);

    for (const Report::Note &note : report->notes) {
      os << '\t';
      if (note.pos.isValid())
        printPlace(os, sources.resolve(note.pos), style);
      os << note.message << '\n';
    }
  }
}

} // namespace gomlir
