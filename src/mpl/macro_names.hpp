// The names of signals and of errno's values, which glibc gives only from 2.32 on.
#pragma once

#include <string_view>

namespace mc::mpl {

// Such as "SIGSEGV" and "ENOENT". Empty if the number has no name.
std::string_view signal_macro(int signal);
std::string_view error_macro(int error);

}  // namespace mc::mpl
