#include "census/symbols/module_file.hpp"

#include <elfutils/libdwelf.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace mc::census {
namespace {

constexpr off_t kDigestedEndBytes = off_t{1} << 16;

// FNV-1a, since a journal stores the result.
std::string digest_of_ends(int descriptor, off_t size) {
    std::uint64_t digest = 0xCBF29CE484222325;
    std::vector<std::uint8_t> bytes(std::min(size, kDigestedEndBytes));
    for (const off_t start : {off_t{0}, size - std::ssize(bytes)}) {
        if (::pread(descriptor, bytes.data(), bytes.size(), start) != std::ssize(bytes)) return "";
        for (const std::uint8_t byte : bytes) digest = (digest ^ byte) * 0x100000001B3;
    }
    return fmt::format("{}-{:x}", size, digest);
}

}  // namespace

std::string build_id_text(std::span<const std::uint8_t> build_id) {
    constexpr std::size_t kMostBytes = 32;
    return fmt::format("{:02x}", fmt::join(build_id.first(std::min(build_id.size(), kMostBytes)), ""));
}

std::string content_id(int descriptor) {
    struct stat status {};
    if (::fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) return "";
    elf_version(EV_CURRENT);
    const std::unique_ptr<Elf, decltype(&elf_end)> file(elf_begin(descriptor, ELF_C_READ, nullptr), elf_end);
    const void* build_id = nullptr;
    const ssize_t size = file ? dwelf_elf_gnu_build_id(file.get(), &build_id) : 0;
    if (size <= 0) return digest_of_ends(descriptor, status.st_size);
    return build_id_text({static_cast<const std::uint8_t*>(build_id), static_cast<std::size_t>(size)});
}

}  // namespace mc::census
