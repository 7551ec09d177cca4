// For a process in which something else reports a crash.
#pragma once

#include <string_view>

namespace mc::mpl {

// A failed assertion then prints nothing: it gives its message to the hook, and aborts. Null undoes this.
using AbortHook = void (*)(std::string_view message);
void set_abort_hook(AbortHook hook);

}  // namespace mc::mpl
