// The byte form of images and module interfaces. One build writes and reads it, so it has no version of its own.
//
// A record lists its members once, for both directions:
//     template <class Archive> void fields(Archive& archive) { archive(name, arity); }
// A type whose two directions differ has `void save(Writer&) const` and `void load(Reader&)` instead.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace mc::bytecode {

class Writer {
public:
    template <class... Ts>
    void operator()(const Ts&... values) {
        (put(values), ...);
    }

    void number(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7) bytes_.push_back(static_cast<char>(value | 0x80));
        bytes_.push_back(static_cast<char>(value));
    }

    void text(std::string_view value) {
        number(value.size());
        bytes_.append(value);
    }

    std::string take() { return std::move(bytes_); }

private:
    template <class T>
    void put(const T& value) {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            number(static_cast<std::uint64_t>(value));
        } else if constexpr (std::is_convertible_v<T, std::string_view>) {
            text(value);
        } else if constexpr (requires { value.save(*this); }) {
            value.save(*this);
        } else {
            const_cast<T&>(value).fields(*this);  // `fields` serves reading too, so it cannot be const.
        }
    }

    template <class T>
    void put(const std::vector<T>& values) {
        number(values.size());
        for (const T& value : values) put(value);
    }

    template <class T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value) put(*value);
    }

    template <class A, class B>
    void put(const std::pair<A, B>& value) {
        (*this)(value.first, value.second);
    }

    std::string bytes_;
};

struct TruncatedArchive : std::runtime_error {
    TruncatedArchive() : std::runtime_error("the image ends too early") {}
};

// The bytes must outlive the reader and every string_view read from it.
class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_(bytes) {}

    template <class... Ts>
    void operator()(Ts&... values) {
        (get(values), ...);
    }

    template <class T>
    T read() {
        T value{};
        get(value);
        return value;
    }

    std::uint64_t number() {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
            const auto byte = static_cast<unsigned char>(rest_.front());
            rest_.remove_prefix(1);
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) return value;
        }
        throw TruncatedArchive();
    }

    std::string_view text() {
        const std::size_t size = length();
        const std::string_view value = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return value;
    }

private:
    // Every element takes a byte or more, which bounds what a damaged count can allocate.
    std::size_t length() {
        const std::uint64_t count = number();
        if (count > rest_.size()) throw TruncatedArchive();
        return count;
    }

    template <class T>
    void get(T& value) {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            value = static_cast<T>(number());
        } else if constexpr (std::is_convertible_v<T, std::string_view>) {
            value = text();
        } else if constexpr (requires { value.load(*this); }) {
            value.load(*this);
        } else {
            value.fields(*this);
        }
    }

    template <class T>
    void get(std::vector<T>& values) {
        values.resize(length());
        for (T& value : values) get(value);
    }

    template <class T>
    void get(std::optional<T>& value) {
        value = read<bool>() ? std::optional<T>(read<T>()) : std::nullopt;
    }

    template <class A, class B>
    void get(std::pair<A, B>& value) {
        (*this)(value.first, value.second);
    }

    std::string_view rest_;
};

}  // namespace mc::bytecode
