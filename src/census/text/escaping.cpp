#include "census/text/escaping.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>

namespace mc::census {
namespace {

bool is_control(utf8proc_int32_t code) {
    const bool sets_direction = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return sets_direction || utf8proc_category(code) == UTF8PROC_CATEGORY_CC;
}

std::string escaped_text(std::string_view text, bool keeps_lines) {
    const auto is_plain = [&](char byte) {
        return (byte >= ' ' && byte <= '~') || (keeps_lines && (byte == '\n' || byte == '\t'));
    };
    std::string out;
    out.reserve(text.size());
    while (true) {
        const auto plain_bytes = static_cast<std::size_t>(std::ranges::find_if_not(text, is_plain) - text.begin());
        out += text.substr(0, plain_bytes);
        text.remove_prefix(plain_bytes);
        if (text.empty()) return out;

        utf8proc_int32_t code = 0;
        const utf8proc_ssize_t length =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
        const std::string_view character = text.substr(0, std::max<utf8proc_ssize_t>(length, 1));
        if (length <= 0 || code < ' ') {
            out += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
        } else if (is_control(code)) {
            out += fmt::format("\\u{:04x}", code);
        } else {
            out += character;
        }
        text.remove_prefix(character.size());
    }
}

}  // namespace

std::string escaped(std::string_view text) { return escaped_text(text, /*keeps_lines=*/false); }

std::string escaped_lines(std::string_view text) { return escaped_text(text, /*keeps_lines=*/true); }

}  // namespace mc::census
