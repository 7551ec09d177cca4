// Python's frames as a profile has them, and whose code each is.
//
// Note [Whose Python]
// The standard library is a library. An installed package is the application only where nothing of the user's has
// called it, as under `python -m PACKAGE` or the script that an installer writes for a command; see Note [The user's
// line]. The same goes for code that came from no file. Any other file is the user's.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "census/profile/catalogue.hpp"

namespace mc::census {

struct PythonFile {
    // It may read the file.
    explicit PythonFile(std::string path);

    // Line 0 is none.
    Frame call(std::string function, std::uint32_t line) const;

    // Of its top level, while an import runs that.
    Frame import_at(std::uint32_t line) const { return call("import " + module, line); }

    std::string path;
    std::string module;  // Dotted, if it is installed.
    FrameOwner owner = FrameOwner::User;
};

// Stands for what the interpreter does while no Python function runs.
Frame interpreter_frame();

// The top-level package or module to which an installed file belongs, which may be an extension. Empty if it is not
// installed.
std::string installed_package(std::string_view path);

}  // namespace mc::census
