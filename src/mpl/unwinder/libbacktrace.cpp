// Backtraces from gcc's libbacktrace, the one back end that reads DWARF for files, lines and inlined calls.
#include <backtrace.h>

#include "mpl/unwinder/unwinder.hpp"

namespace mc::mpl {
namespace {

// Missing debug information is ordinary, and shows as a frame with less detail.
void ignore_error(void* /*data*/, const char* /*message*/, int /*error_number*/) {}

backtrace_state* shared_state() {
    static backtrace_state* const state = backtrace_create_state(nullptr, /*threaded=*/1, ignore_error, nullptr);
    return state;
}

std::string symbol_table_name(std::uintptr_t address) {
    const auto store = [](void* name, std::uintptr_t, const char* symbol, std::uintptr_t, std::uintptr_t) {
        if (symbol != nullptr) *static_cast<std::string*>(name) = symbol;
    };
    std::string name;
    backtrace_syminfo(shared_state(), address, store, ignore_error, &name);
    return name;
}

}  // namespace

std::size_t record_stack(std::span<std::uintptr_t> buffer) {
    using Buffer = std::span<std::uintptr_t>;
    const auto store = [](void* data, std::uintptr_t address) {
        Buffer& unused = *static_cast<Buffer*>(data);
        if (unused.empty()) return 1;
        if (address == UINTPTR_MAX) return 0;  // The null return address that ends a stack, less one.
        unused.front() = address;
        unused = unused.subspan(1);
        return 0;
    };
    if (shared_state() == nullptr) return 0;
    Buffer unused = buffer;
    backtrace_simple(shared_state(), 0, store, ignore_error, &unused);
    return buffer.size() - unused.size();
}

std::vector<SourceFrame> source_frames_at(std::uintptr_t address) {
    using Frames = std::vector<SourceFrame>;
    const auto store = [](void* frames, std::uintptr_t, const char* file, int line, const char* symbol) {
        static_cast<Frames*>(frames)->push_back({symbol != nullptr ? symbol : "", file != nullptr ? file : "", line});
        return 0;
    };
    if (shared_state() == nullptr) return {};
    Frames frames;
    backtrace_pcinfo(shared_state(), address, store, ignore_error, &frames);
    if (frames.empty()) frames.emplace_back();
    // DWARF gives a function with internal linkage only its bare name; the symbol table has its scope and parameters.
    if (!frames.back().symbol.starts_with("_Z")) {
        if (std::string name = symbol_table_name(address); !name.empty()) frames.back().symbol = std::move(name);
    }
    return frames;
}

}  // namespace mc::mpl
