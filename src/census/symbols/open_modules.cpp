#include "census/symbols/open_modules.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

namespace mc::census {
namespace {

constexpr std::uint64_t kMostCopiedBytes = std::uint64_t{64} << 20;

mpl::Descriptor open_for_reading(const std::string& path) {
    return mpl::Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
}

bool has_content_of(const mpl::Descriptor& file, const ModuleFile& module) {
    return file.number() >= 0 && (module.id.empty() || content_id(file.number()) == module.id);
}

}  // namespace

void OpenModules::keep(ModuleFile& module, const std::string& opened_as) {
    if (files_.contains(module)) return;
    mpl::Descriptor file = open_for_reading(opened_as);
    const std::string id = content_id(file.number());
    if (module.id.empty()) module.id = id;
    if (!id.empty() && id == module.id && std::ssize(files_) < ::sysconf(_SC_OPEN_MAX) / 2 - 16)
        files_.try_emplace(module, std::move(file));
}

void OpenModules::copy(const ModuleFile& module) {
    const auto kept = files_.find(module);
    struct stat status {};
    if (kept == files_.end() || ::fstat(kept->second.number(), &status) != 0 || status.st_nlink == 0 ||
        copied_bytes_ + status.st_size > kMostCopiedBytes)
        return;
    mpl::Descriptor copy(::memfd_create("module", MFD_CLOEXEC));
    if (off_t start = 0; ::sendfile(copy.number(), kept->second.number(), &start, status.st_size) != status.st_size)
        return;
    copied_bytes_ += status.st_size;
    kept->second = std::move(copy);
}

mpl::Descriptor OpenModules::open(const ModuleFile& module) const {
    if (const auto kept = files_.find(module); kept != files_.end() && has_content_of(kept->second, module))
        return mpl::Descriptor(::fcntl(kept->second.number(), F_DUPFD_CLOEXEC, 0));
    mpl::Descriptor file = open_for_reading(module.path);
    return has_content_of(file, module) ? std::move(file) : mpl::Descriptor();
}

bool is_at_its_path(const ModuleFile& module) { return has_content_of(open_for_reading(module.path), module); }

}  // namespace mc::census
