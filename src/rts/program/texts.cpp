#include "rts/program/texts.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <new>

namespace mc::rts {
namespace {

// The first is beyond the sanitizers' shadow memory, and the second within a 39-bit address space.
constexpr std::uintptr_t kTextAddresses[] = {std::uintptr_t{1} << 45U, std::uintptr_t{1} << 37U, 0};

char* map_for_texts(std::size_t size_bytes) {
    for (const std::uintptr_t address : kTextAddresses) {
        void* const wanted = reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
        void* const given = mmap(wanted, size_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (given == MAP_FAILED) continue;
        if (given == wanted || wanted == nullptr) return static_cast<char*>(given);
        munmap(given, size_bytes);
    }
    throw std::bad_alloc();
}

}  // namespace

Texts::Texts(std::span<const std::string> texts) {
    for (const std::string& text : texts) {
        offsets_.push_back(size_bytes_);
        size_bytes_ += text.size() + 1;
    }
    begin_ = map_for_texts(size_bytes_);
    for (std::size_t index = 0; index < texts.size(); ++index)
        std::ranges::copy(texts[index], begin_ + offsets_[index]);
}

Texts::~Texts() { munmap(begin_, size_bytes_); }

}  // namespace mc::rts
