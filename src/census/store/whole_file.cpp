#include "census/store/whole_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <memory>

#include "census/store/folder.hpp"

namespace mc::census {
namespace {

constexpr std::size_t kLargestFileBytes = std::size_t{1} << 30;

int write_in_place(const std::string& path, std::string_view bytes) {
    const int descriptor = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
    return descriptor < 0 ? errno : write_and_close(descriptor, bytes);
}

int write_and_rename(const std::filesystem::path& path, std::string_view bytes) {
    return Folder::open_following_link(path.parent_path()).replace(path.filename(), bytes);
}

}  // namespace

Problem file_problem(const std::string& path, const char* action, int error) {
    return {path + ": cannot " + action + ": " + std::strerror(error)};
}

int write_and_close(int descriptor, std::string_view bytes) {
    int error = 0;
    while (!bytes.empty() && error == 0) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno != EINTR) {
            error = errno;
        }
    }
    if (::close(descriptor) != 0 && error == 0) error = errno;
    return error;
}

bool is_special(const std::string& path) {
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode);
}

std::string with_links_followed(const std::string& path) {
    const std::unique_ptr<char, decltype(&std::free)> resolved(::realpath(path.c_str(), nullptr), &std::free);
    return resolved ? resolved.get() : path;
}

std::optional<Problem> append_rest_of_file(std::FILE* file, const std::string& path, std::string_view prefix,
                                           std::string& bytes) {
    std::string block(std::size_t{1} << 16, '\0');
    do {
        bytes.append(block, 0, std::fread(block.data(), 1, block.size(), file));
        if (std::ferror(file) != 0) return file_problem(path, "read", errno);
        if (bytes.size() + block.size() > kLargestFileBytes) return Problem{path + ": cannot read 1 GiB or more"};
    } while (std::feof(file) == 0 && bytes.starts_with(prefix));
    return std::nullopt;
}

Result<std::string> read_whole_file(const std::string& path, std::string_view prefix) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), &std::fclose);
    if (!file) return file_problem(path, "read", errno);
    std::string bytes;
    if (std::optional<Problem> problem = append_rest_of_file(file.get(), path, prefix, bytes)) return *problem;
    return bytes;
}

std::optional<Problem> replace_file(const std::string& path, std::string_view bytes) {
    const int error =
        is_special(path) ? write_in_place(path, bytes) : write_and_rename(with_links_followed(path), bytes);
    if (error != 0) return file_problem(path, "write", error);
    return std::nullopt;
}

std::optional<Problem> check_replaceable(const std::string& path) {
    if (is_special(path)) {
        if (std::error_code error; std::filesystem::is_directory(path, error))
            return file_problem(path, "write", EISDIR);
        return ::access(path.c_str(), W_OK) == 0 ? std::nullopt : std::optional(file_problem(path, "write", errno));
    }
    const std::filesystem::path folder = std::filesystem::path(with_links_followed(path)).parent_path() / ".";
    return ::access(folder.c_str(), W_OK) == 0 ? std::nullopt : std::optional(file_problem(path, "write", errno));
}

}  // namespace mc::census
