// Text from a program or a profile, made safe to show in a terminal.
#pragma once

#include <string>
#include <string_view>

namespace mc::census {

// Writes a control character as `\x1b` or `\u009b`, and likewise one that changes the direction of text and a byte that
// is not UTF-8. Escaping twice changes nothing more, and JSON stays JSON of the same value.
std::string escaped(std::string_view text);

// The same for text of several lines, which keeps its newlines and tabs.
std::string escaped_lines(std::string_view text);

}  // namespace mc::census
