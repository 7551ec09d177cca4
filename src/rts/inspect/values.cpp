#include "rts/inspect/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <cstring>
#include <optional>
#include <unordered_set>
#include <vector>

#include "census/text/units.hpp"
#include "rts/primitives/big_number.hpp"

namespace mc::rts::inspect {
namespace {

using snapshot::Field;
using snapshot::kNoObject;
using snapshot::Object;
using snapshot::Role;
using snapshot::Shape;

constexpr std::size_t kDeepestValue = 200;
constexpr std::size_t kLongestIndirection = 1000;
constexpr std::size_t kMostLimbs = 64;
constexpr std::size_t kCharactersPerConstructor = 8;

// Where a value stands, and so whether it needs parentheses.
enum class Place : std::uint8_t { Alone, Operand, Argument };

std::string enclosed(const std::string& text, bool needs_parentheses) {
    return needs_parentheses ? "(" + text + ")" : text;
}

std::string signed_text(const std::string& number, Place place) {
    return enclosed(number, number.starts_with('-') && place != Place::Alone);
}

bool is_constructor(const Shape& shape, std::string_view module, std::string_view name, std::size_t field_count) {
    return shape.role == Role::Constructor && shape.name == name && shape.module.starts_with(module) &&
           shape.fields.size() == field_count;
}

// As `show` would write it between these quotes, but with a number for every other control character.
std::string character_text(std::uint64_t code, char quote) {
    if (code == '\n') return "\\n";
    if (code == '\t') return "\\t";
    if (code == '\\' || code == static_cast<std::uint64_t>(quote)) return {'\\', static_cast<char>(code)};
    return code >= ' ' && code <= '~' ? std::string(1, static_cast<char>(code)) : fmt::format("\\{}", code);
}

std::string string_text(const std::vector<std::uint64_t>& codes) {
    std::string text = "\"";
    bool follows_number = false;
    for (const std::uint64_t code : codes) {
        if (follows_number && code >= '0' && code <= '9') text += "\\&";
        const std::string piece = character_text(code, '"');
        follows_number = piece.size() > 1 && std::isdigit(static_cast<unsigned char>(piece[1])) != 0;
        text += piece;
    }
    return text + "\"";
}

// The bytes are a signed count of limbs, and the limbs.
std::optional<std::string> big_integer_text(std::string_view bytes) {
    constexpr std::size_t kLimbBytes = 8;
    std::int64_t signed_count = 0;
    if (bytes.size() < kLimbBytes || bytes.size() > (kMostLimbs + 1) * kLimbBytes) return std::nullopt;
    std::memcpy(&signed_count, bytes.data(), kLimbBytes);
    BigNumber number;
    mpz_import(number, bytes.size() / kLimbBytes - 1, -1, kLimbBytes, 0, 0, bytes.data() + kLimbBytes);
    std::string digits(mpz_sizeinbase(number, 10) + 1, '\0');
    return (signed_count < 0 ? "-" : "") + std::string(mpz_get_str(digits.data(), 10, number));
}

class ValuePrinter {
public:
    ValuePrinter(const Snapshot& snapshot, std::size_t budget) : snapshot_(snapshot), budget_(budget) {}

    std::string text(ObjectId id, Place place) {
        if (id == kNoObject) return "null";
        id = resolved(id);
        if (enclosing_.contains(id)) return fmt::format("<cycle @{}>", id);
        if (enclosing_.size() == kDeepestValue || !spend()) return "...";
        enclosing_.insert(id);
        std::string text = object_text(id, snapshot_.object(id), place);
        enclosing_.erase(id);
        return text;
    }

private:
    bool spend() {
        if (budget_ == 0) return false;
        --budget_;
        return true;
    }

    ObjectId resolved(ObjectId id) const {
        for (std::size_t step = 0; step < kLongestIndirection && id != kNoObject; ++step) {
            if (snapshot_.shape_of(id).role != Role::Indirection) break;
            const Object object = snapshot_.object(id);
            if (object.pointers.empty() || object.pointers[0] == kNoObject) break;
            id = object.pointers[0];
        }
        return id;
    }

    std::string object_text(ObjectId id, const Object& object, Place place) {
        const Shape& shape = snapshot_.shape_of(object);
        if (shape.role == Role::Constructor) return constructor_text(id, object, place);
        std::string contents;
        if (shape.role == Role::Variable && !object.pointers.empty()) {
            contents = object.pointers[0] == kNoObject ? " empty" : " " + text(object.pointers[0], Place::Argument);
        } else if (shape.role == Role::Array && shape.kind != "SRT") {
            contents = " [" + census::joined(element_texts(object.pointers), ",") + "]";
        } else if (shape.role == Role::Bytes) {
            contents = " " + bytes_text(object.bytes, std::max<std::size_t>(budget_, kCharactersPerConstructor));
        }
        return fmt::format("<{} @{}{}>", shape_text(shape), id, contents);
    }

    std::vector<std::string> element_texts(const std::vector<ObjectId>& elements) {
        std::vector<std::string> texts;
        for (const ObjectId element : elements) {
            texts.push_back(text(element, Place::Alone));
            if (texts.back() == "...") break;
        }
        return texts;
    }

    std::optional<std::string> literal_text(const Object& object) const {
        const Shape& shape = snapshot_.shape_of(object);
        if (!shape.module.starts_with("GHC.") || shape.fields.size() != 1) return std::nullopt;
        if (shape.name == "IB" && !object.pointers.empty() && object.pointers[0] != kNoObject) {
            return big_integer_text(snapshot_.object(object.pointers[0]).bytes);
        }
        if (object.words.empty() || !(shape.name.ends_with('#') || shape.name == "IS")) return std::nullopt;
        const std::uint64_t word = object.words[0];
        if (shape.name == "C#") return "'" + character_text(word, '\'') + "'";
        if (shape.name == "F#") return fmt::format("{:#}", static_cast<float>(std::bit_cast<double>(word)));
        return shape.name.starts_with('W') ? std::to_string(word) : word_text(word, shape.fields[0].kind);
    }

    std::string constructor_text(ObjectId id, const Object& object, Place place) {
        const Shape& shape = snapshot_.shape_of(object);
        if (const std::optional<std::string> literal = literal_text(object)) return signed_text(*literal, place);
        if (is_cons(object)) return list_text(id, place);
        if (is_tree_node(object))
            return enclosed("fromList [" + census::joined(entries(id), ",") + "]", place != Place::Alone);
        if (shape.name.starts_with("C:")) return fmt::format("<dictionary {} @{}>", shape.name.substr(2), id);

        const bool is_tuple = shape.name.starts_with("(,");
        const bool is_infix = shape.name.starts_with(':') && shape.fields.size() == 2;
        const std::vector<std::string> fields = field_texts(object, is_tuple   ? Place::Alone
                                                                    : is_infix ? Place::Operand
                                                                               : Place::Argument);
        if (is_tuple) return "(" + census::joined(fields, ",") + ")";
        if (is_infix) return enclosed(fields[0] + " " + shape.name + " " + fields[1], place != Place::Alone);
        const std::string name = enclosed(shape.name, shape.name.starts_with(':'));
        return fields.empty() ? name : enclosed(name + " " + census::joined(fields, " "), place == Place::Argument);
    }

    std::vector<std::string> field_texts(const Object& object, Place place) {
        std::vector<std::string> texts;
        auto pointer = object.pointers.begin();
        auto word = object.words.begin();
        for (const Field& field : snapshot_.shape_of(object).fields) {
            texts.push_back(field.is_pointer() ? text(*pointer++, place)
                                               : signed_text(word_text(*word++, field.kind), place));
        }
        return texts;
    }

    bool is_cons(const Object& object) const {
        return is_constructor(snapshot_.shape_of(object), "", ":", 2) && object.pointers.size() == 2;
    }

    std::optional<std::uint64_t> character_of(ObjectId id) const {
        id = resolved(id);
        if (id == kNoObject || !is_constructor(snapshot_.shape_of(id), "GHC.", "C#", 1)) return std::nullopt;
        const Object object = snapshot_.object(id);
        return object.words.empty() ? std::nullopt : std::optional(object.words[0]);
    }

    // `[1,2]` or `"ab"` if its end has been reached, and otherwise `1 : 2 : <THUNK>` or `"ab" ++ <THUNK>`.
    std::string list_text(ObjectId id, Place place) {
        std::vector<ObjectId> heads;
        std::vector<std::uint64_t> codes;
        std::unordered_set<ObjectId> cells;
        std::string rest;
        while (id != kNoObject && rest.empty()) {
            const Object cell = snapshot_.object(id);
            if (!is_cons(cell)) break;
            if (!cells.insert(id).second) {
                rest = fmt::format("<cycle @{}>", id);
            } else if (heads.size() > budget_ * kCharactersPerConstructor) {
                rest = "...";
            } else {
                heads.push_back(cell.pointers[0]);
                if (const auto code = character_of(cell.pointers[0])) codes.push_back(*code);
                id = resolved(cell.pointers[1]);
            }
        }
        const bool is_whole = rest.empty() && id != kNoObject && is_constructor(snapshot_.shape_of(id), "", "[]", 0);
        const auto tail = [&] { return rest.empty() ? text(id, Place::Operand) : rest; };
        if (codes.size() == heads.size()) {
            budget_ -= std::min(budget_, codes.size() / kCharactersPerConstructor);
            return is_whole ? string_text(codes)
                            : enclosed(string_text(codes) + " ++ " + tail(), place != Place::Alone);
        }
        if (is_whole || rest == "...") {
            std::vector<std::string> texts = element_texts(heads);
            if (!is_whole && texts.back() != "...") texts.emplace_back("...");
            return "[" + census::joined(texts, ",") + "]";
        }
        std::string chain;
        for (const ObjectId head : heads) {
            if (budget_ == 0) break;
            chain += text(head, Place::Operand) + " : ";
        }
        return enclosed(chain + (budget_ == 0 ? "..." : tail()), place != Place::Alone);
    }

    // Of a Map, which is `Bin size key value left right`, or of a Set, which has no value.
    bool is_tree_node(const Object& object) const {
        const Shape& shape = snapshot_.shape_of(object);
        return (is_constructor(shape, "Data.Map.", "Bin", 5) && object.pointers.size() == 4) ||
               (is_constructor(shape, "Data.Set.", "Bin", 4) && object.pointers.size() == 3);
    }

    std::vector<std::string> entries(ObjectId id) {
        std::vector<std::string> texts;
        std::vector<Object> ancestors;
        for (;;) {
            for (id = resolved(id); id != kNoObject && ancestors.size() < kDeepestValue;) {
                Object node = snapshot_.object(id);
                if (!is_tree_node(node)) break;
                id = resolved(node.pointers[node.pointers.size() - 2]);
                ancestors.push_back(std::move(node));
            }
            if (ancestors.empty()) return texts;
            if (!spend()) break;
            const std::vector<ObjectId> pointers = std::move(ancestors.back().pointers);
            ancestors.pop_back();
            const std::string key = text(pointers[0], Place::Alone);
            texts.push_back(pointers.size() == 3 ? key : "(" + key + "," + text(pointers[1], Place::Alone) + ")");
            id = pointers.back();
        }
        texts.emplace_back("...");
        return texts;
    }

    const Snapshot& snapshot_;
    std::size_t budget_;
    std::unordered_set<ObjectId> enclosing_;
};

}  // namespace

std::string value_text(const Snapshot& snapshot, ObjectId id, std::size_t budget) {
    return ValuePrinter(snapshot, budget).text(id, Place::Alone);
}

std::string shape_text(const Shape& shape) {
    if (shape.name.empty()) return shape.kind;
    return shape.kind + " " + (shape.module.empty() ? "" : shape.module + ".") + shape.name;
}

std::string bytes_text(std::string_view bytes, std::size_t limit) {
    const std::string_view shown = bytes.substr(0, limit);
    const char* const more = shown.size() < bytes.size() ? " ..." : "";
    const auto is_text = [](char byte) { return byte == '\n' || (byte >= ' ' && byte <= '~'); };
    if (std::ranges::all_of(shown, is_text)) return string_text({shown.begin(), shown.end()}) + more;
    const auto* const first = reinterpret_cast<const unsigned char*>(shown.data());
    return fmt::format("{:02x}{}", fmt::join(first, first + shown.size(), " "), more);
}

std::string word_text(std::uint64_t word, Field::Kind kind) {
    if (kind == Field::Kind::Double) return fmt::format("{:#}", std::bit_cast<double>(word));
    return std::to_string(static_cast<std::int64_t>(word));
}

}  // namespace mc::rts::inspect
