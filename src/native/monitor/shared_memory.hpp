// The monitor's end of the shared state.
#pragma once

#include <sys/types.h>

#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "census/symbols/module_kind.hpp"
#include "mpl/channel.hpp"
#include "native/protocol/shared_state.hpp"

namespace mc::native {

// The program can overwrite anything in the shared state by accident, so no count or index in it is taken on trust.
class SharedMemory {
public:
    // Throws std::system_error if there is no room.
    explicit SharedMemory(const Settings& settings);

    // For the process to map. It is needed only once.
    mpl::Descriptor take_descriptor() { return std::move(file_); }

    SharedState& operator*() const { return *shared_; }
    SharedState* operator->() const { return shared_.get(); }

    std::span<const Node> nodes() const;
    std::span<const Module> modules() const;
    std::span<Thread> threads() const;

    struct ModuleFile {
        std::string path;  // With links resolved; empty for generated code.
        census::ModuleKind kind = census::ModuleKind::Program;
    };

    // The reference stays good.
    const ModuleFile& file_of(std::uint32_t module);

private:
    struct Unmap {
        void operator()(SharedState* shared) const;
    };

    mpl::Descriptor file_;
    std::unique_ptr<SharedState, Unmap> shared_;
    std::vector<std::unique_ptr<ModuleFile>> files_;
};

template <std::size_t Size>
std::string text_in(const std::array<char, Size>& letters) {
    return {letters.data(), strnlen(letters.data(), Size)};
}

}  // namespace mc::native
