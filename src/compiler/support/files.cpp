#include "compiler/support/files.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>

namespace mc::compiler {

std::string read_file(const std::string& path, std::error_code& error) {
    constexpr std::size_t kLargestFileBytes = std::size_t{256} << 20;
    const auto fail = [&](int cause) {
        error.assign(cause, std::generic_category());
        return std::string();
    };
    error.clear();
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
    if (!file) return fail(errno);
    std::string text;
    std::array<char, 1 << 16> buffer{};
    while (const std::size_t size = std::fread(buffer.data(), 1, buffer.size(), file.get())) {
        text.append(buffer.data(), size);
        if (text.size() > kLargestFileBytes) return fail(EFBIG);
    }
    if (std::ferror(file.get()) != 0) return fail(errno);
    return text;
}

std::string why_unreadable(const std::error_code& error) {
    return "cannot read the file: " +
           (error == std::errc::file_too_large ? "it is larger than the limit of 256 MiB" : error.message());
}

std::string with_plain_lines(std::string_view text) {
    constexpr std::string_view kMark = "\xEF\xBB\xBF";
    if (text.starts_with(kMark)) text.remove_prefix(kMark.size());
    std::string plain;
    plain.reserve(text.size());
    for (std::size_t index = 0; index < text.size(); ++index) {
        if (text.substr(index, 2) != "\r\n") plain += text[index];
    }
    return plain;
}

ScratchFolder::ScratchFolder(const std::filesystem::path& parent) {
    std::filesystem::create_directories(parent);
    std::string name = parent / "mpicensus-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category(), "cannot make a folder in " + parent.string());
    }
    path_ = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace mc::compiler
