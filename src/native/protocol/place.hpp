// A code address as the shared state has it.
#pragma once

#include <cstdint>

namespace mc::native {

// A place in the code that means the same in every process: a module, and the address that its file gives the place.
class Place {
public:
    static constexpr std::uint32_t kNoModule = 0xFFFF;  // Generated code. The offset is the address.

    Place() = default;
    constexpr Place(std::uint32_t module, std::uint64_t offset)
        : bits_(std::uint64_t{module} << kOffsetBits | (offset & kOffsetMask)) {}

    static constexpr Place from_bits(std::uint64_t bits) {
        return {static_cast<std::uint32_t>(bits >> kOffsetBits), bits};
    }

    // Stands for the outer frames of a stack that could not be kept whole.
    static constexpr Place omitted() { return {kNoModule, 0}; }

    constexpr std::uint32_t module() const { return static_cast<std::uint32_t>(bits_ >> kOffsetBits); }
    constexpr std::uint64_t offset() const { return bits_ & kOffsetMask; }
    constexpr std::uint64_t bits() const { return bits_; }

    bool operator==(const Place&) const = default;

private:
    static constexpr unsigned kOffsetBits = 48;
    static constexpr std::uint64_t kOffsetMask = (std::uint64_t{1} << kOffsetBits) - 1;

    std::uint64_t bits_;
};

}  // namespace mc::native
