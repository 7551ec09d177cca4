// What is wrong with a user's program, as data.
#pragma once

#include <deque>
#include <stdexcept>
#include <string>
#include <vector>

#include "compiler/support/span.hpp"

namespace mc::compiler {

struct Hint {
    Span span;  // May be empty.
    std::string text;
};

struct Diagnostic {
    Span span;
    std::string message;
    std::vector<Hint> hints;

    Diagnostic& add_hint(std::string text) { return add_hint(Span(), std::move(text)); }

    Diagnostic& add_hint(Span where, std::string text) {
        hints.push_back({where, std::move(text)});
        return *this;
    }
};

class Diagnostics {
public:
    Diagnostic& error(Span span, std::string message) {
        return errors_.emplace_back(Diagnostic{span, std::move(message), {}});
    }

    bool has_errors() const { return !errors_.empty(); }
    const std::deque<Diagnostic>& errors() const { return errors_; }

private:
    std::deque<Diagnostic> errors_;
};

inline std::string quote(std::string_view text) { return "'" + std::string(text) + "'"; }

// A bug of ours, which no input should reach. The compiler may not use `src/mpl`, so the command catches this.
struct BrokenInvariant : std::logic_error {
    using std::logic_error::logic_error;
};

[[noreturn]] inline void broken_invariant(const std::string& what) { throw BrokenInvariant(what); }

}  // namespace mc::compiler
