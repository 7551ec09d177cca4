#include "compiler/support/span.hpp"

namespace mc::compiler {

std::string Span::describe() const {
    using std::to_string;
    if (file.empty()) return "<no location info>";
    if (first.line != last.line) {
        const auto pair = [](Position at) { return "(" + to_string(at.line) + "," + to_string(at.column) + ")"; };
        return file.str() + ":" + pair(first) + "-" + pair(last);
    }
    const std::string start = file.str() + ":" + to_string(first.line) + ":" + to_string(first.column);
    return first.column == last.column ? start : start + "-" + to_string(last.column);
}

}  // namespace mc::compiler
