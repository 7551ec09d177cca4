// The passes recurse over the program, which may nest more deeply than an ordinary stack allows.
#pragma once

#include <functional>

namespace mc::compiler {

// Waits for `work`, and throws what it throws. Throws std::system_error if there is no room for the stack.
void run_on_big_stack(const std::function<void()>& work);

}  // namespace mc::compiler
