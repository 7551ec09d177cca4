#include "compiler/driver/library_image.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

namespace mc::compiler {
namespace {

constexpr std::string_view kLibraryMagic = "mpicensus library image 1\n";

BadLibraryImage bad_image(const std::string& path, const std::string& cause) {
    return BadLibraryImage("cannot use the compiled libraries in " + path + ": " + cause);
}

}  // namespace

std::string encode_library_image(const std::vector<SavedModule>& modules, std::string_view code) {
    return std::string(kLibraryMagic) + archived(modules, code);
}

LibraryImage::LibraryImage(const std::string& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) throw bad_image(path, std::generic_category().message(errno));
    struct stat status = {};
    const auto size = static_cast<std::size_t>(fstat(file, &status) == 0 ? status.st_size : 0);
    void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    const int cause = errno;
    close(file);
    if (size == 0) throw bad_image(path, "the file is empty");
    if (start == MAP_FAILED) throw bad_image(path, std::generic_category().message(cause));
    mapping_.reset(start, [size](void* address) { munmap(address, size); });

    const std::string_view bytes(static_cast<const char*>(start), size);
    if (!bytes.starts_with(kLibraryMagic)) throw bad_image(path, "it is not a library image of this version");
    try {
        bytecode::Reader reader(bytes.substr(kLibraryMagic.size()));
        for (MappedModule& module : reader.read<std::vector<MappedModule>>()) {
            const Symbol name = module.name;
            modules_.emplace(name, std::move(module));
        }
        reader(code_);
    } catch (const bytecode::TruncatedArchive& error) {
        throw bad_image(path, error.what());
    }
}

const MappedModule* LibraryImage::find(Symbol name) const {
    const auto found = modules_.find(name);
    return found != modules_.end() ? &found->second : nullptr;
}

std::string header_directory(const std::string& image_path) {
    return std::filesystem::absolute(image_path).parent_path() / "haskell-include";
}

bool is_public_module(Symbol name) {
    return !name.view().starts_with("GHC.") && name.view().find(".Internal") == std::string_view::npos;
}

}  // namespace mc::compiler
