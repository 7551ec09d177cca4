// The classes of character that Haskell's lexical syntax tells apart.
#pragma once

#include <cstdint>
#include <string_view>

namespace mc::compiler {

enum class CharacterClass : std::uint8_t {
    Small,  // Starts a variable; includes `_`.
    Large,
    Digit,  // Continues a name: digits of any script, and combining marks.
    Symbol,
    Space,
    Graphic,  // Fit only for literals and comments, unless it is punctuation of the language.
    Control,
};

struct Character {
    char32_t code = 0;
    std::uint8_t size_bytes = 0;
};

// The code of a byte that is not UTF-8, and of the end of the text. Both are of class Control.
inline constexpr char32_t kInvalidByte = 0x110000;
inline constexpr char32_t kEndOfText = 0x110001;

Character first_character(std::string_view text);
CharacterClass classify(char32_t code);

inline bool continues_name(char32_t code) { return code == '\'' || classify(code) <= CharacterClass::Digit; }

}  // namespace mc::compiler
