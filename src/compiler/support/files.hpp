// Reading whole files, and folders for work in progress.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace mc::compiler {

// Sets `error` if the file cannot be read, or is larger than 256 MiB.
std::string read_file(const std::string& path, std::error_code& error);

// What to tell the user of an error of `read_file`.
std::string why_unreadable(const std::error_code& error);

// Without a byte-order mark or carriage returns at the ends of lines.
std::string with_plain_lines(std::string_view text);

// A new folder that only we can write to, which is removed with all that it holds.
class ScratchFolder {
public:
    // Throws std::system_error.
    explicit ScratchFolder(const std::filesystem::path& parent);
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace mc::compiler
