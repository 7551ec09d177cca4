// Names for machine code and its data, from the files of modules that this process need not have loaded.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "census/profile/catalogue.hpp"

namespace mc::census {

// `offset` is the address that the module's file gives an instruction: its address in the process, less the bias.
inline Frame unnamed_frame(std::string module_path, std::uint64_t offset) {
    return {FrameKind::Code, std::move(module_path), "", "", offset};
}

inline bool is_unnamed(const Frame& frame) { return frame.kind == FrameKind::Code && frame.label.empty(); }

struct Symbol {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::string_view name;  // Mangled. It lasts as long as the symboliser.
};

enum class SymbolKind { Function, Variable, ThreadLocal };

// Reads each module once, when it is first asked about. One that cannot be read has no names.
class Symboliser {
public:
    Symboliser();
    ~Symboliser();

    // The calls in progress at an unnamed frame, innermost first, so that all but the last were inlined. There is at
    // least one: code with no symbol is called MODULE+OFFSET. MPI's and the system's code gets no lines.
    std::vector<Frame> calls_at(const Frame& frame);

    // Needs no debug information. Null if no symbol covers the offset.
    const Symbol* symbol_at(const std::string& module_path, SymbolKind kind, std::uint64_t offset);

private:
    class Module;
    Module& module_at(const std::string& path);

    std::map<std::string, std::unique_ptr<Module>> modules_;
};

}  // namespace mc::census
