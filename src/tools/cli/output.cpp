#include "tools/cli/output.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "census/store/whole_file.hpp"
#include "census/text/escaping.hpp"
#include "tools/cli/status.hpp"

namespace mc::tools {

int print(std::string_view text) { return print_bytes(census::escaped_lines(text)); }

int print_bytes(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() && std::fflush(stdout) == 0) return 0;
    return fail({std::string("cannot write to standard output: ") + std::strerror(errno)});
}

int write_output(const std::string& path, std::string_view bytes) {
    if (path.empty()) return print_bytes(bytes);
    const std::optional<Problem> problem = census::replace_file(path, bytes);
    return problem ? fail(*problem) : 0;
}

bool is_same_file(const std::string& a, const std::string& b) {
    struct stat first {};
    struct stat second {};
    return ::stat(a.c_str(), &first) == 0 && ::stat(b.c_str(), &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

}  // namespace mc::tools
