#include "tools/exec/shared_ledger.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

namespace mc::tools {
namespace {

template <class Table>
auto first_of(Table& table, std::size_t count) {
    return std::span(table.data(), std::min(count, table.size()));
}

}  // namespace

SharedLedger::SharedLedger(const native::Settings& settings) : file_(::memfd_create("mpicensus", MFD_CLOEXEC)) {
    void* memory = MAP_FAILED;
    if (file_.number() >= 0 && ::ftruncate(file_.number(), sizeof(native::Ledger)) == 0)
        memory = ::mmap(nullptr, sizeof(native::Ledger), PROT_READ | PROT_WRITE, MAP_SHARED, file_.number(), 0);
    if (memory == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "no shared memory");
    ledger_.reset(static_cast<native::Ledger*>(memory));
    ledger_->settings = settings;
}

void SharedLedger::Unmap::operator()(native::Ledger* ledger) const { ::munmap(ledger, sizeof *ledger); }

std::span<const native::Node> SharedLedger::nodes() const { return first_of(ledger_->nodes, ledger_->node_count); }

std::span<const native::Module> SharedLedger::modules() const {
    return first_of(ledger_->modules, ledger_->module_count);
}

std::span<native::Thread> SharedLedger::threads() const { return first_of(ledger_->threads, ledger_->thread_count); }

const SharedLedger::ModuleFile& SharedLedger::file_of(std::uint32_t module) {
    static const ModuleFile generated;
    if (module >= modules().size()) return generated;
    if (module >= files_.size()) files_.resize(module + 1);
    if (!files_[module]) {
        const std::string given = text_in(ledger_->modules[module].path);
        std::error_code gone;
        const std::string resolved = std::filesystem::canonical(given, gone);
        const std::string& path = gone ? given : resolved;
        files_[module] = std::make_unique<ModuleFile>(ModuleFile{path, census::module_kind(path)});
    }
    return *files_[module];
}

}  // namespace mc::tools
