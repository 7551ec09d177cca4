#include "supervisor/native_stacks.hpp"

#include <unistd.h>

#include "census/backtrace/backtraces.hpp"
#include "mpl/backtrace.hpp"

namespace mc::supervisor {

census::Backtrace native_stack_from(const void* return_address) {
    return census::backtrace_of(mpl::stack_from(return_address), mpl::ModuleMap(getpid()));
}

}  // namespace mc::supervisor
