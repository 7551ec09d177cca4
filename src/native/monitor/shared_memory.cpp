#include "native/monitor/shared_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

namespace mc::native {
namespace {

template <class Table>
auto first_of(Table& table, std::size_t count) {
    return std::span(table.data(), std::min(count, table.size()));
}

}  // namespace

SharedMemory::SharedMemory(const Settings& settings) : file_(::memfd_create("mpicensus", MFD_CLOEXEC)) {
    void* memory = MAP_FAILED;
    if (file_.number() >= 0 && ::ftruncate(file_.number(), sizeof(SharedState)) == 0)
        memory = ::mmap(nullptr, sizeof(SharedState), PROT_READ | PROT_WRITE, MAP_SHARED, file_.number(), 0);
    if (memory == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "no shared memory");
    shared_.reset(static_cast<SharedState*>(memory));
    shared_->settings = settings;
}

void SharedMemory::Unmap::operator()(SharedState* shared) const { ::munmap(shared, sizeof *shared); }

std::span<const Node> SharedMemory::nodes() const { return first_of(shared_->nodes, shared_->node_count); }

std::span<const Module> SharedMemory::modules() const { return first_of(shared_->modules, shared_->module_count); }

std::span<Thread> SharedMemory::threads() const { return first_of(shared_->threads, shared_->thread_count); }

const SharedMemory::ModuleFile& SharedMemory::file_of(std::uint32_t module) {
    static const ModuleFile generated;
    if (module >= modules().size()) return generated;
    if (module >= files_.size()) files_.resize(module + 1);
    if (!files_[module]) {
        const std::string given = text_in(shared_->modules[module].path);
        std::error_code gone;
        const std::string resolved = std::filesystem::canonical(given, gone);
        const std::string& path = gone ? given : resolved;
        files_[module] = std::make_unique<ModuleFile>(ModuleFile{path, census::module_kind(path)});
    }
    return *files_[module];
}

}  // namespace mc::native
