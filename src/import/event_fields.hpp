// The numbers and strings of an eventlog, which is big-endian.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace mc::import {

// Reading past the end gives zeros and empty strings, and is remembered.
class EventFields {
public:
    explicit EventFields(std::string_view bytes) : rest_(bytes) {}

    std::string_view bytes(std::size_t count) {
        is_short_ = is_short_ || count > rest_.size();
        const std::string_view taken(rest_.data(), std::min(count, rest_.size()));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    template <class Number>
    Number number() {
        if (rest_.size() < sizeof(Number)) return bytes(sizeof(Number)), 0;
        std::uint64_t value = 0;
#pragma GCC unroll 8
        for (std::size_t place = 0; place < sizeof(Number); ++place)
            value = value << 8 | static_cast<unsigned char>(rest_[place]);
        rest_.remove_prefix(sizeof(Number));
        return static_cast<Number>(value);
    }

    // Without the NUL that ends it.
    std::string_view string() {
        const std::string_view text = bytes(std::min(rest_.find('\0'), rest_.size()));
        bytes(1);
        return text;
    }

    std::string_view rest() const { return rest_; }
    bool is_short() const { return is_short_; }

private:
    std::string_view rest_;
    bool is_short_ = false;
};

// Each run of blanks and control characters becomes one blank: GHC lays a long type out on several lines.
inline std::string on_one_line(std::string_view text) {
    std::string line;
    for (const char character : text) {
        const bool is_blank = static_cast<unsigned char>(character) <= ' ' || character == '\x7f';
        if (!is_blank || (!line.empty() && line.back() != ' ')) line += is_blank ? ' ' : character;
    }
    if (line.ends_with(' ')) line.pop_back();
    return line;
}

}  // namespace mc::import
