#include "census/store/folder.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>

#include "census/store/whole_file.hpp"

namespace mc::census {
namespace {

constexpr std::string_view kDraftExtension = ".new";

// To write past the limit raises SIGXFSZ, and what that does is the program's choice.
bool exceeds_file_size_limit(std::size_t size_bytes) {
    rlimit limit{};
    return ::getrlimit(RLIMIT_FSIZE, &limit) == 0 && size_bytes > limit.rlim_cur;
}

}  // namespace

// O_PATH needs no right to list the folder.
Folder::Folder(int parent, const std::string& name, int flags)
    : descriptor_(::openat(parent, name.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC | flags)),
      error_(descriptor() < 0 ? errno : 0) {}

Folder Folder::open(const std::string& path) { return {AT_FDCWD, path, O_NOFOLLOW}; }

Folder Folder::open_following_own_link(const std::string& path) {
    struct stat status {};
    return {AT_FDCWD, path, ::lstat(path.c_str(), &status) == 0 && status.st_uid == ::geteuid() ? 0 : O_NOFOLLOW};
}

Folder Folder::open_following_link(const std::string& path) { return {AT_FDCWD, path.empty() ? "." : path, 0}; }

Folder Folder::subfolder(const std::string& name) const {
    Folder folder(descriptor(), name, O_NOFOLLOW);
    if (error_ != 0) folder.error_ = error_;
    return folder;
}

std::vector<std::string> Folder::names() const {
    std::vector<std::string> names;
    const int listed = ::openat(descriptor(), ".", O_RDONLY | O_CLOEXEC);
    if (listed < 0) return names;
    const std::unique_ptr<DIR, int (*)(DIR*)> list(::fdopendir(listed), ::closedir);
    if (!list) ::close(listed);
    while (const dirent* const entry = list ? ::readdir(list.get()) : nullptr)
        if (const std::string_view name = entry->d_name; name != "." && name != "..") names.emplace_back(name);
    return names;
}

std::optional<struct stat> Folder::status(const std::string& name) const {
    struct stat status {};
    if (::fstatat(descriptor(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) return std::nullopt;
    return status;
}

// O_NONBLOCK, since opening a named pipe would wait for its other end.
mpl::Descriptor Folder::open_file(const std::string& name, int access) const {
    mpl::Descriptor file(::openat(descriptor(), name.c_str(), access | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    struct stat status {};
    if (file.number() < 0 || ::fstat(file.number(), &status) != 0 || !S_ISREG(status.st_mode)) return mpl::Descriptor();
    return file;
}

std::optional<std::string> Folder::read(const std::string& name, std::size_t most_bytes) const {
    const mpl::Descriptor file = open_file(name, O_RDONLY);
    struct stat status {};
    if (file.number() < 0 || ::fstat(file.number(), &status) != 0) return std::nullopt;
    std::string bytes(std::min(most_bytes, static_cast<std::size_t>(status.st_size)), '\0');
    for (std::size_t size = 0; size < bytes.size();) {
        const ssize_t count = ::read(file.number(), bytes.data() + size, bytes.size() - size);
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) return std::nullopt;
        size += static_cast<std::size_t>(count);
    }
    return bytes;
}

int Folder::create(const std::string& name, std::string_view bytes) const {
    if (error_ != 0) return error_;
    if (exceeds_file_size_limit(bytes.size())) return EFBIG;
    const int file = ::openat(descriptor(), name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    if (file < 0) return errno;
    const int error = write_and_close(file, bytes);
    if (error != 0) remove(name);
    return error;
}

int Folder::replace(const std::string& name, std::string_view bytes) const {
    const std::string draft = draft_name(name);
    if (const int error = create(draft, bytes)) return error;
    const int error = rename(draft, name);
    if (error != 0) remove(draft);
    return error;
}

int Folder::rename(const std::string& from, const std::string& to) const {
    return ::renameat(descriptor(), from.c_str(), descriptor(), to.c_str()) == 0 ? 0 : errno;
}

void Folder::remove(const std::string& name) const { ::unlinkat(descriptor(), name.c_str(), 0); }

// A process id would not do: jobs on other hosts may share the folder.
std::string draft_name(const std::string& name) {
    return name + "." + std::to_string(std::random_device()()) + std::string(kDraftExtension);
}

std::string_view without_draft_suffix(std::string_view name) {
    if (!name.ends_with(kDraftExtension)) return name;
    const std::string_view numbered = name.substr(0, name.size() - kDraftExtension.size());
    const std::size_t dot = numbered.rfind('.');
    return dot != std::string_view::npos && is_number(numbered.substr(dot + 1)) ? numbered.substr(0, dot) : name;
}

bool is_number(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace mc::census
