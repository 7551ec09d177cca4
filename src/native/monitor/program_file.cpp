#include "native/monitor/program_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <optional>
#include <sstream>

#include "census/symbols/module_kind.hpp"
#include "mpl/elf_file.hpp"
#include "mpl/process.hpp"

namespace mc::native {
namespace {

using census::Problem;

bool is_runnable(const std::string& path) {
    std::error_code unreadable;
    return std::filesystem::is_regular_file(path, unreadable) && ::access(path.c_str(), X_OK) == 0;
}

std::optional<std::string> search_path(const std::string& name) {
    const char* const path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "/bin:/usr/bin");
    for (std::string folder; std::getline(folders, folder, ':');)
        if (std::string candidate = (folder.empty() ? "." : folder) + "/" + name; is_runnable(candidate))
            return candidate;
    return std::nullopt;
}

// What is not ELF is taken for a script, whose programs get the library.
std::optional<std::string> obstacle_to_preloading(const std::string& path) {
    struct stat status {};
    ::stat(path.c_str(), &status);
    const std::optional<mpl::ElfHeaders> headers = mpl::read_elf_headers(path);
    if (!headers) return std::nullopt;

    if (((status.st_mode & S_ISUID) != 0 && status.st_uid != ::getuid()) ||
        ((status.st_mode & S_ISGID) != 0 && status.st_gid != ::getgid()))
        return "it runs as another user or group";
    const std::optional<mpl::ElfHeaders> own = mpl::read_elf_headers(mpl::executable_path());
    if (own && (headers->machine != own->machine || headers->word_class != own->word_class))
        return "it is built for another kind of processor";
    if (headers->has_interpreter) return std::nullopt;
    return "it is statically linked (link it without -static)";
}

}  // namespace

census::Result<std::string> find_program(const std::string& name) {
    const std::optional<std::string> path = name.find('/') != std::string::npos ? name : search_path(name);
    if (!path)
        return Problem{name + ": there is no such program in PATH" + (is_runnable(name) ? "; try ./" + name : "")};
    if (::access(path->c_str(), X_OK) != 0) return Problem{*path + ": cannot run: " + std::strerror(errno)};
    if (!is_runnable(*path)) return Problem{*path + ": cannot run: it is not a file"};
    if (const std::optional<std::string> obstacle = obstacle_to_preloading(*path))
        return Problem{*path + ": no library can be preloaded into this program, because " + *obstacle};
    return *path;
}

census::Result<std::string> find_native_libraries() {
    const std::filesystem::path built = std::filesystem::path(mpl::executable_path()).parent_path();
    const std::filesystem::path installed = built.parent_path() / "lib/mpicensus";
    std::error_code unreadable;
    for (const std::filesystem::path& folder : {built, installed})
        if (exists(folder / census::kPreloadName, unreadable)) return folder.string();
    return Problem{std::string(census::kPreloadName) + " is in neither " + built.string() + " nor " +
                   installed.string()};
}

}  // namespace mc::native
