#include "compiler/syntax/characters.hpp"

#include <utf8proc.h>

#include "compiler/syntax/node.hpp"

namespace mc::compiler {
namespace {

CharacterClass classify_ascii(char code) {
    if ((code >= 'a' && code <= 'z') || code == '_') return CharacterClass::Small;
    if (code >= 'A' && code <= 'Z') return CharacterClass::Large;
    if (code >= '0' && code <= '9') return CharacterClass::Digit;
    if (code == ' ' || (code >= '\t' && code <= '\r')) return CharacterClass::Space;
    if (code < ' ' || code == '\x7F') return CharacterClass::Control;
    constexpr std::string_view kSymbols = "!#$%&*+./<=>?@\\^|-~:";
    return kSymbols.find(code) != std::string_view::npos ? CharacterClass::Symbol : CharacterClass::Graphic;
}

}  // namespace

Character first_character(std::string_view text) {
    if (text.empty()) return {kEndOfText, 0};
    utf8proc_int32_t code = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code);
    if (size <= 0) return {kInvalidByte, 1};
    return {static_cast<char32_t>(code), static_cast<std::uint8_t>(size)};
}

CharacterClass classify(char32_t code) {
    if (code < 0x80) return classify_ascii(static_cast<char>(code));
    switch (utf8proc_category(static_cast<utf8proc_int32_t>(code))) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LT: return CharacterClass::Large;
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LO: return CharacterClass::Small;
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_ND:
    case UTF8PROC_CATEGORY_NO: return CharacterClass::Digit;
    case UTF8PROC_CATEGORY_PC:
    case UTF8PROC_CATEGORY_PD:
    case UTF8PROC_CATEGORY_PO:
    case UTF8PROC_CATEGORY_SM:
    case UTF8PROC_CATEGORY_SC:
    case UTF8PROC_CATEGORY_SK:
    case UTF8PROC_CATEGORY_SO: return CharacterClass::Symbol;
    case UTF8PROC_CATEGORY_ZS: return CharacterClass::Space;
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ME:
    case UTF8PROC_CATEGORY_NL:
    case UTF8PROC_CATEGORY_PS:
    case UTF8PROC_CATEGORY_PE:
    case UTF8PROC_CATEGORY_PI:
    case UTF8PROC_CATEGORY_PF: return CharacterClass::Graphic;
    default: return CharacterClass::Control;
    }
}

bool ast::is_constructor_spelling(std::string_view text) {
    const char32_t first = first_character(text).code;
    return first == ':' || first == '(' || first == '[' || classify(first) == CharacterClass::Large;
}

bool ast::is_operator_spelling(std::string_view text) {
    return classify(first_character(text).code) == CharacterClass::Symbol;
}

}  // namespace mc::compiler
