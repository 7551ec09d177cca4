// Records with a schema, to and from protobuf messages.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "census/profile/schema.hpp"
#include "census/store/wire_format.hpp"

namespace mc::census::protobuf {

template <class T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;

// The message, after the bytes of `start`.
template <HasSchema Record>
std::string encode(const Record& record, std::string start = "");

template <HasSchema Record>
Record decode(std::string_view message);

// Writes one occurrence of a field.
template <class T>
void put(std::string& message, FieldNumber number, const T& value) {
    if constexpr (Number<T>) {
        add_number(message, number, static_cast<std::uint64_t>(value));
    } else if constexpr (std::is_same_v<T, Figure>) {  // Most of a table's are empty, and take no fields.
        add_bytes(message, number, value == Figure{} ? std::string() : encode(value));
    } else if constexpr (HasSchema<T>) {
        add_bytes(message, number, encode(value));
    } else {
        add_bytes(message, number, value);
    }
}

// The largest message of a file, so it is written in place. A stack's two figures are often equal, and compress well
// only side by side; a reader takes repeated fields in any order. bench-merge measures both.
inline void put(std::string& message, FieldNumber number, const MetricFigures& figures) {
    const std::size_t count = std::max({figures.own.size(), figures.inherited.size(), std::size_t{1}});
    add_nested(message, number, [&] {
        for (std::size_t stack = 0; stack < count; ++stack) {
            Schema<MetricFigures>::visit(figures, [&]<class T>(FieldNumber field, const T& member) {
                if constexpr (std::is_same_v<T, Metric>) {
                    if (stack == 0) put(message, field, member);
                } else if (stack < member.size()) {
                    put(message, field, member[stack]);
                }
            });
        }
    });
}

// As in proto3, a single field that is 0 or empty is left out.
template <class T>
void put_member(std::string& message, FieldNumber number, const T& value) {
    if (value != T{}) put(message, number, value);
}

inline void put_member(std::string& message, FieldNumber number, const Catalogue& catalogue) {
    put(message, number, catalogue);  // Even a new one is not empty.
}

template <class T>
void put_member(std::string& message, FieldNumber number, const std::optional<T>& value) {
    if (value) put(message, number, *value);
}

template <class T>
void put_member(std::string& message, FieldNumber number, const std::vector<T>& values) {
    for (const T& value : values) put(message, number, value);
}

template <HasSchema Record>
std::string encode(const Record& record, std::string start) {
    std::string message = std::move(start);
    Schema<Record>::visit(record, [&](FieldNumber number, const auto& member) { put_member(message, number, member); });
    return message;
}

template <class T>
void get(Reader& reader, T& value) {
    if constexpr (Number<T>) {
        value = static_cast<T>(reader.number());
    } else if constexpr (HasSchema<T>) {
        const std::string_view message = reader.bytes();
        value = std::is_same_v<T, Figure> && message.empty() ? T{} : decode<T>(message);
    } else {
        value = reader.bytes();
    }
}

template <class T>
void get(Reader& reader, std::optional<T>& value) {
    get(reader, value.emplace());
}

template <class T>
void get(Reader& reader, std::vector<T>& values) {
    get(reader, values.emplace_back());
}

// Skips the fields that a later release has added. Throws `Malformed` if the message is malformed.
template <HasSchema Record>
Record decode(std::string_view message) {
    Record record;
    Schema<Record>::visit(record, [](FieldNumber, auto& member) { member = {}; });
    Reader reader(message);
    while (reader.next()) {
        const FieldNumber found = reader.field();
        bool is_known = false;
        Schema<Record>::visit(record, [&](FieldNumber number, auto& member) {
            if (number != found) return;
            get(reader, member);
            is_known = true;
        });
        if (!is_known) reader.skip();
    }
    return record;
}

template <HasSchema Record>
std::optional<Record> if_well_formed(std::string_view message) {
    try {
        return decode<Record>(message);
    } catch (const Malformed&) {
        return std::nullopt;
    }
}

}  // namespace mc::census::protobuf
