#include "lib/Driver/TestReport.h"

#include "llvm/Support/Chrono.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using llvm::StringRef;
using llvm::Twine;
namespace json = llvm::json;

namespace gomlir::driver {

TestPrinter::Section &TestPrinter::addSection() {
  std::scoped_lock lock(mutex);
  return sections.emplace_back();
}

void TestPrinter::write(Section &section, StringRef text) {
  std::scoped_lock lock(mutex);
  section.waiting += text;
  flush();
}

void TestPrinter::close(Section &section) {
  std::scoped_lock lock(mutex);
  section.isClosed = true;
  flush();
}

void TestPrinter::flush() {
  for (; !sections.empty(); sections.pop_front()) {
    llvm::outs() << std::exchange(sections.front().waiting, {});
    if (!sections.front().isClosed)
      break;
  }
  llvm::outs().flush();
}

/// One line, with the members in the order of their writing.
static std::string
formatEvent(llvm::function_ref<void(json::OStream &)> writeMembers) {
  std::string line;
  llvm::raw_string_ostream os(line);
  json::OStream event(os);
  event.object([&] { writeMembers(event); });
  return line + '\n';
}

static std::string formatNow() {
  std::string text;
  llvm::raw_string_ostream os(text);
  using Time = llvm::sys::UtcTime<std::chrono::seconds>;
  auto now = std::chrono::system_clock::now().time_since_epoch();
  auto seconds = std::chrono::floor<std::chrono::seconds>(now);
  llvm::format_provider<Time>::format(Time(seconds), os, "%FT%T");
  os << llvm::formatv(".{0:D9}Z",
                      std::chrono::nanoseconds(now - seconds).count());
  return text;
}

static std::string toUTF8(StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

void TestReport::addBuildFailure(StringRef failedPackage, StringRef text) {
  auto print = [&](StringRef action, StringRef line) {
    printer.write(section, formatEvent([&](json::OStream &event) {
                    event.attribute("ImportPath", failedPackage);
                    event.attribute("Action", action);
                    if (!line.empty())
                      event.attribute("Output", toUTF8(line));
                  }));
  };
  if (!options.isJson) {
    llvm::errs() << text;
    return;
  }
  for (StringRef line : llvm::split(text.rtrim('\n'), '\n'))
    print("build-output", (line + "\n").str());
  print("build-fail", "");
}

double TestReport::getSeconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() -
                                       startTime)
      .count();
}

void TestReport::printEvent(StringRef action, StringRef text,
                            StringRef culprit) {
  if (!options.isJson)
    return;
  auto writeMembers = [&](json::OStream &event) {
    if (!isCached)
      event.attribute("Time", formatNow());
    event.attribute("Action", action);
    event.attribute("Package", package);
    if (action == "output") {
      event.attribute("Output", text);
    } else if (action != "start") {
      event.attributeBegin("Elapsed");
      event.rawValue(llvm::formatv("{0:f3}", getSeconds()).str());
      event.attributeEnd();
    }
    if (!culprit.empty())
      event.attribute("FailedBuild", culprit);
  };
  printer.write(section, formatEvent(writeMembers));
}

void TestReport::printLine(const Twine &line) {
  std::string text = (line + "\n").str();
  if (options.isJson)
    printEvent("output", text);
  else
    printer.write(section, text);
}

void TestReport::start() {
  if (std::exchange(hasStarted, true))
    return;
  startTime = std::chrono::steady_clock::now();
  printEvent("start");
}

/// Whether test2json speaks of the start or the end of the whole program, which
/// the report words itself. Quotes within strings are escaped, so these cannot
/// be part of a test's output.
static bool isProgramEvent(StringRef line) {
  return !line.contains(R"("Test":")") && !line.contains(R"("Output":")");
}

void TestReport::addOutput(StringRef text) {
  output += text;
  if (!options.isJson) {
    if (options.showsOutput())
      printer.write(section, text);
    return;
  }
  for (size_t end = 0; (end = output.find('\n', printed)) != StringRef::npos;
       printed = end + 1) {
    std::string line = output.substr(printed, end + 1 - printed);
    if (isCached && line.starts_with(R"({"Time":)"))
      line.erase(1, line.find(','));
    if (!isProgramEvent(line))
      printer.write(section, line);
  }
}

void TestReport::endWithoutProgram(StringRef step, StringRef culprit) {
  start();
  printLine("FAIL\t" + package + " [" + step + " failed]");
  printEvent("fail", "", culprit);
}

void TestReport::endWithoutTests() {
  start();
  printLine("?   \t" + package + "\t[no test files]");
  printEvent("skip");
}

void TestReport::printPassed(const Twine &time) {
  if (options.showsOutput() && !output.empty() && output.back() != '\n')
    printLine("");
  bool isIdle = StringRef(output).contains("testing: warning: no tests to run");
  printLine("ok  \t" + package + "\t" + time +
            (isIdle ? " [no tests to run]" : ""));
  printEvent("pass");
}

void TestReport::endFromCache(StringRef cachedOutput) {
  isCached = true;
  start();
  addOutput(cachedOutput);
  printPassed("(cached)");
}

void TestReport::end(const ExitStatus &status) {
  std::string time = llvm::formatv("{0:f3}s", getSeconds());
  if (status.isSuccess()) {
    printPassed(time);
    return;
  }
  if (!options.showsOutput())
    printer.write(section, output);
  if (!output.empty() && output.back() != '\n')
    printLine("");
  if (status.hasTimedOut)
    printLine("*** Test killed: ran too long (" + time + ").");
  // Unless the program has said why it failed, this does.
  bool isStreamed = options.patterns.empty() || options.isSet("bench");
  if (status.signal || output.empty() || (isStreamed && !options.isJson))
    printLine(status.describe());
  printLine("FAIL\t" + package + "\t" + time);
  printEvent("fail");
}

} // namespace gomlir::driver
