// A file of its own, which a library leaves in the archive.

#include "runtime/OS/Start.h"
#include "runtime/Stack/Context.h"

int main(int, char **arguments) {
  rt::bindThreadState();
  rt::prepareProcess(arguments);
  rt::runProgram();
}
