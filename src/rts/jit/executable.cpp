#include "rts/jit/executable.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "mpl/standard_error.hpp"

// libgcc's, which no header declares. They take the contents of an .eh_frame section.
extern "C" void __register_frame(void* section);    // NOLINT(*-reserved-identifier, readability-identifier-naming)
extern "C" void __deregister_frame(void* section);  // NOLINT(*-reserved-identifier, readability-identifier-naming)

namespace mc::rts::jit {
namespace {

using Bytes = std::vector<std::uint8_t>;

template <class Number>
void append(Bytes& bytes, Number number) {
    for (const std::uint8_t byte : std::bit_cast<std::array<std::uint8_t, sizeof number>>(number))
        bytes.push_back(byte);
}

// With its length before it, and padded with DW_CFA_nop.
void append_record(Bytes& section, Bytes record) {
    while ((sizeof(std::uint32_t) + record.size()) % kWordBytes != 0) record.push_back(0);
    append(section, static_cast<std::uint32_t>(record.size()));
    section.insert(section.end(), record.begin(), record.end());
}

// One common entry and one frame description, since all the code runs in one C frame.
Bytes describe_frames(const Generated& generated, const std::uint8_t* start) {
    constexpr std::uint8_t kVersion = 1;
    constexpr std::uint8_t kNoAugmentation = 0;
    constexpr std::uint8_t kCodeAlignment = 1;
    constexpr std::uint8_t kDataAlignment = 0x78;  // -8, in LEB128.
    Bytes section;
    append_record(section, {0, 0, 0, 0, kVersion, kNoAugmentation, kCodeAlignment, kDataAlignment,
                            generated.return_address_register});
    Bytes description;
    append(description, static_cast<std::uint32_t>(section.size() + sizeof(std::uint32_t)));  // Back to that entry.
    append(description, start);
    append(description, generated.bytes.size());
    description.insert(description.end(), generated.unwinding.begin(), generated.unwinding.end());
    append_record(section, description);
    append(section, std::uint32_t{0});
    return section;
}

}  // namespace

Executable::Executable(const Generated& generated)
    : memory_(generated.bytes.size()), frame_description_(describe_frames(generated, start())) {
    std::memcpy(memory_.begin(), generated.bytes.data(), generated.bytes.size());
    can_run_ = mprotect(memory_.begin(), memory_.size_bytes(), PROT_READ | PROT_EXEC) == 0;
    __builtin___clear_cache(memory_.begin(), memory_.begin() + memory_.size_bytes());
    __register_frame(frame_description_.data());
}

Executable::~Executable() { __deregister_frame(frame_description_.data()); }

void Executable::write_perf_map(const Generated& generated, const bytecode::Image& image) const {
    const std::string path = fmt::format("/tmp/perf-{}.map", getpid());
    std::remove(path.c_str());
    std::FILE* const file = std::fopen(path.c_str(), "wx");  // The folder is shared, so no link is followed.
    if (file == nullptr) {
        mpl::write_standard_error(fmt::format("mpicensus: warning: {}: {}\n", path, std::strerror(errno)));
        return;
    }
    for (const auto& [procedure, begin, end] : generated.stretches) {
        const std::string name =
            procedure == bytecode::kNone ? "stubs" : fmt::format("{}/{}", image.procedures[procedure].name, procedure);
        std::fprintf(file, "%zx %zx %s\n", reinterpret_cast<std::size_t>(start() + begin), end - begin, name.c_str());
    }
    std::fclose(file);
}

}  // namespace mc::rts::jit
