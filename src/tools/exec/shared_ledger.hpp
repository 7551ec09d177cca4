// The keeper's end of a ledger.
#pragma once

#include <sys/types.h>

#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "census/symbols/module_kind.hpp"
#include "mpl/channel.hpp"
#include "native/signal_safe/ledger.hpp"

namespace mc::tools {

// The program can overwrite anything in a ledger by accident, so no count or index in it is taken on trust.
class SharedLedger {
public:
    // Throws std::system_error if there is no room.
    explicit SharedLedger(const native::Settings& settings);

    // For the process to map. It is needed only once.
    mpl::Descriptor take_descriptor() { return std::move(file_); }

    native::Ledger& operator*() const { return *ledger_; }
    native::Ledger* operator->() const { return ledger_.get(); }

    std::span<const native::Node> nodes() const;
    std::span<const native::Module> modules() const;
    std::span<native::Thread> threads() const;

    struct ModuleFile {
        std::string path;  // With links resolved; empty for generated code.
        census::ModuleKind kind = census::ModuleKind::Program;
    };

    // The reference stays good.
    const ModuleFile& file_of(std::uint32_t module);

private:
    struct Unmap {
        void operator()(native::Ledger* ledger) const;
    };

    mpl::Descriptor file_;
    std::unique_ptr<native::Ledger, Unmap> ledger_;
    std::vector<std::unique_ptr<ModuleFile>> files_;
};

template <std::size_t Size>
std::string text_in(const std::array<char, Size>& letters) {
    return {letters.data(), strnlen(letters.data(), Size)};
}

}  // namespace mc::tools
