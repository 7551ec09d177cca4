#include "compiler/driver/cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "compiler/driver/library_image.hpp"
#include "compiler/support/files.hpp"

namespace mc::compiler {
namespace {

std::optional<std::uint64_t> hash_of_file(const std::string& path) {
    std::error_code error;
    const std::string bytes = read_file(path, error);
    return error ? std::nullopt : std::optional(hash_of(bytes));
}

std::string size_and_time(const std::filesystem::path& file) {
    std::error_code ignored;
    return fmt::format("{} {} ", file_size(file, ignored), last_write_time(file, ignored).time_since_epoch().count());
}

}  // namespace

void Inputs::add(const std::string& path) { files_.emplace_back(path, hash_of_file(path)); }

bool Inputs::are_unchanged() const {
    return std::ranges::all_of(files_, [](const auto& file) { return hash_of_file(file.first) == file.second; });
}

bool Inputs::were_written_since(std::filesystem::file_time_type time) const {
    const auto now = std::filesystem::file_time_type::clock::now();
    return std::ranges::any_of(files_, [&](const auto& file) {
        std::error_code absent;
        const auto written = std::filesystem::last_write_time(file.first, absent);
        return !absent && time <= written && written <= now;
    });
}

Cache::Cache(std::filesystem::path folder, const std::string& library_image)
    : folder_(std::move(folder)), installation_(library_image) {
    if (!folder_.empty()) build_ = size_and_time("/proc/self/exe") + size_and_time(library_image);
}

std::filesystem::path Cache::file_for(std::string_view key) const {
    return folder_ / "compiled" / fmt::format("{:016x}", hash_of(installation_ + std::string(key)));
}

std::optional<Cache::Entry> Cache::find(std::string_view key) const {
    if (folder_.empty()) return std::nullopt;
    std::error_code absent;
    const std::string bytes = read_file(file_for(key), absent);
    try {
        bytecode::Reader file(bytes);
        const auto checksum = file.read<std::uint64_t>();
        const std::string_view body = file.text();
        bytecode::Reader reader(body);
        if (hash_of(body) != checksum || reader.text() != build_ || reader.text() != key) return std::nullopt;
        Entry entry;
        reader(entry.inputs, entry.result);
        return entry.inputs.are_unchanged() ? std::optional(std::move(entry)) : std::nullopt;
    } catch (const bytecode::TruncatedArchive&) {
        return std::nullopt;
    }
}

void Cache::store(std::string_view key, const Inputs& inputs, std::string_view result) const {
    // The hash of a file that was edited meanwhile may not be of the text that was compiled.
    if (folder_.empty() || inputs.were_written_since(start_)) return;
    const std::string body = archived(build_, key, inputs, result);
    const std::filesystem::path file = file_for(key);
    try {
        const ScratchFolder draft(file.parent_path());
        std::ofstream stream(draft.path() / "entry", std::ios::binary);
        // It has the strings of the user's source, which may be private.
        permissions(draft.path() / "entry", std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
        stream << archived(hash_of(body), body);
        stream.close();
        if (stream) std::filesystem::rename(draft.path() / "entry", file);
    } catch (const std::system_error&) {
        // See Note [The cache].
    }
}

}  // namespace mc::compiler
