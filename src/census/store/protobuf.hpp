// Records with a schema, to and from protobuf messages.
#pragma once

#include <algorithm>
#include <optional>
#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "census/profile/schema.hpp"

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
void put(protozero::pbf_writer& writer, protozero::pbf_tag_type number, const T& value) {
    if constexpr (Number<T>) {
        writer.add_uint64(number, static_cast<std::uint64_t>(value));
    } else if constexpr (std::is_same_v<T, Figure>) {  // Most of a table's are empty, and take no fields.
        writer.add_message(number, value == Figure{} ? std::string() : encode(value));
    } else if constexpr (HasSchema<T>) {
        writer.add_message(number, encode(value));
    } else {
        writer.add_string(number, value);
    }
}

// The largest message of a file, so it is written in place. A stack's two figures are often equal, and compress well
// only side by side; a reader takes repeated fields in any order. bench-merge measures both.
inline void put(protozero::pbf_writer& writer, protozero::pbf_tag_type number, const MetricFigures& figures) {
    protozero::pbf_writer message(writer, number);
    const std::size_t count = std::max({figures.own.size(), figures.inherited.size(), std::size_t{1}});
    for (std::size_t stack = 0; stack < count; ++stack) {
        Schema<MetricFigures>::visit(figures, [&]<class T>(protozero::pbf_tag_type field, const T& member) {
            if constexpr (std::is_same_v<T, Metric>) {
                if (stack == 0) put(message, field, member);
            } else if (stack < member.size()) {
                put(message, field, member[stack]);
            }
        });
    }
}

// As in proto3, a single field that is 0 or empty is left out.
template <class T>
void put_member(protozero::pbf_writer& writer, protozero::pbf_tag_type number, const T& value) {
    if (value != T{}) put(writer, number, value);
}

inline void put_member(protozero::pbf_writer& writer, protozero::pbf_tag_type number, const Catalogue& catalogue) {
    put(writer, number, catalogue);  // Even a new one is not empty.
}

template <class T>
void put_member(protozero::pbf_writer& writer, protozero::pbf_tag_type number, const std::optional<T>& value) {
    if (value) put(writer, number, *value);
}

template <class T>
void put_member(protozero::pbf_writer& writer, protozero::pbf_tag_type number, const std::vector<T>& values) {
    for (const T& value : values) put(writer, number, value);
}

template <HasSchema Record>
std::string encode(const Record& record, std::string start) {
    std::string message = std::move(start);
    protozero::pbf_writer writer(message);
    Schema<Record>::visit(
        record, [&](protozero::pbf_tag_type number, const auto& member) { put_member(writer, number, member); });
    return message;
}

template <class T>
void get(protozero::pbf_reader& reader, T& value) {
    // protozero only asserts this, and a file is not to be trusted.
    const auto expected = Number<T> ? protozero::pbf_wire_type::varint : protozero::pbf_wire_type::length_delimited;
    if (reader.wire_type() != expected) throw protozero::unknown_pbf_wire_type_exception();
    if constexpr (Number<T>) {
        value = static_cast<T>(reader.get_uint64());
    } else if constexpr (HasSchema<T>) {
        const protozero::data_view message = reader.get_view();
        value = std::is_same_v<T, Figure> && message.empty() ? T{} : decode<T>({message.data(), message.size()});
    } else {
        value = reader.get_string();
    }
}

template <class T>
void get(protozero::pbf_reader& reader, std::optional<T>& value) {
    get(reader, value.emplace());
}

template <class T>
void get(protozero::pbf_reader& reader, std::vector<T>& values) {
    get(reader, values.emplace_back());
}

// Skips the fields that a later release has added. Throws `protozero::exception` if the message is malformed.
template <HasSchema Record>
Record decode(std::string_view message) {
    Record record;
    Schema<Record>::visit(record, [](protozero::pbf_tag_type, auto& member) { member = {}; });
    protozero::pbf_reader reader(message.data(), message.size());
    while (reader.next()) {
        const protozero::pbf_tag_type found = reader.tag();
        bool is_known = false;
        Schema<Record>::visit(record, [&](protozero::pbf_tag_type number, auto& member) {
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
    } catch (const protozero::exception&) {
        return std::nullopt;
    }
}

}  // namespace mc::census::protobuf
