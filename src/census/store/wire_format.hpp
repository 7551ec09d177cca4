// Protobuf's wire format: varints, and the fields of a message.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace mc::census::protobuf {

using FieldNumber = std::uint32_t;

enum class WireType : std::uint8_t { Varint = 0, Fixed64 = 1, Bytes = 2, Fixed32 = 5 };

struct Malformed : std::runtime_error {
    Malformed() : std::runtime_error("malformed protobuf message") {}
};

inline void add_varint(std::string& bytes, std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes.push_back(static_cast<char>(value | 0x80));
    bytes.push_back(static_cast<char>(value));
}

// From the front of `bytes`. Throws `Malformed` if it is cut short, or longer than ten bytes.
inline std::uint64_t take_varint(std::string_view& bytes) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
        const auto byte = static_cast<std::uint8_t>(bytes.front());
        bytes.remove_prefix(1);
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) return value;
    }
    throw Malformed();
}

inline std::string_view take_bytes(std::string_view& bytes, std::uint64_t count) {
    if (count > bytes.size()) throw Malformed();
    const std::string_view taken(bytes.data(), count);
    bytes.remove_prefix(count);
    return taken;
}

// Numbers near 0, of either sign, become short varints.
constexpr std::uint64_t to_zigzag(std::int64_t value) {
    return static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
}

constexpr std::int64_t from_zigzag(std::uint64_t value) {
    return static_cast<std::int64_t>(value >> 1 ^ (0 - (value & 1)));
}

// Here and below, `field` is a number or an enumerator.
void add_key(std::string& message, auto field, WireType type) {
    add_varint(message, static_cast<std::uint64_t>(field) << 3 | static_cast<std::uint64_t>(type));
}

void add_number(std::string& message, auto field, std::uint64_t value) {
    add_key(message, field, WireType::Varint);
    add_varint(message, value);
}

void add_bytes(std::string& message, auto field, std::string_view bytes) {
    add_key(message, field, WireType::Bytes);
    add_varint(message, bytes.size());
    message.append(bytes);
}

// The field holds whatever `add_content` appends to `message`.
void add_nested(std::string& message, auto field, auto&& add_content) {
    add_key(message, field, WireType::Bytes);
    const std::size_t start = message.size();
    add_content();
    std::string length;
    add_varint(length, message.size() - start);
    message.insert(start, length);
}

// After `next`, call one of `number`, `bytes` and `skip`. All throw `Malformed`, also at a field of another type.
class Reader {
public:
    explicit Reader(std::string_view message) : rest_(message) {}

    bool next() {
        if (rest_.empty()) return false;
        const std::uint64_t key = take_varint(rest_);
        if (key >> 3 == 0 || key > UINT32_MAX) throw Malformed();
        field_ = static_cast<FieldNumber>(key >> 3);
        type_ = static_cast<WireType>(key & 7);
        return true;
    }

    FieldNumber field() const { return field_; }

    std::uint64_t number() {
        if (type_ != WireType::Varint) throw Malformed();
        return take_varint(rest_);
    }

    std::string_view bytes() {
        if (type_ != WireType::Bytes) throw Malformed();
        return take_bytes(rest_, take_varint(rest_));
    }

    void skip() {
        switch (type_) {
        case WireType::Varint: number(); return;
        case WireType::Fixed64: take_bytes(rest_, 8); return;
        case WireType::Bytes: bytes(); return;
        case WireType::Fixed32: take_bytes(rest_, 4); return;
        }
        throw Malformed();
    }

private:
    std::string_view rest_;
    FieldNumber field_ = 0;
    WireType type_ = WireType::Varint;
};

}  // namespace mc::census::protobuf
