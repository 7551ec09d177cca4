// Finds C's functions, variables and constants by name.
#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>

#include "rts/closure/closure.hpp"

namespace mc::rts {

class Symbols {
public:
    // Loads the program's own C code, if it has any, for good. Throws std::runtime_error if it cannot.
    explicit Symbols(std::string_view shared_object);

    // In that code and the libraries that it needs, and then in this process. 0 if there is none. The name is known by
    // its address, so it must be a literal.
    Word find(const char* name);

    // A macro of the standard headers, or else a variable, as a bytecode::CType.
    std::optional<Word> value(const char* name, char type);

private:
    void* own_code_ = nullptr;
    std::unordered_map<const char*, Word> found_;
};

}  // namespace mc::rts
