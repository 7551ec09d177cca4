#include "census/symbols/symboliser.hpp"

#include <elfutils/libdwfl.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <tuple>

#include "census/symbols/call_targets.hpp"
#include "census/symbols/debug_info.hpp"
#include "census/symbols/demangle.hpp"
#include "census/symbols/module_kind.hpp"
#include "census/symbols/python_frame.hpp"
#include "census/symbols/wrappers.hpp"
#include "mpl/standard_error.hpp"

namespace mc::census {
namespace {

constexpr Dwfl_Callbacks kFileSearch{dwfl_build_id_find_elf, dwfl_standard_find_debuginfo, dwfl_offline_section_address,
                                     nullptr};

std::optional<SymbolKind> symbol_kind(const GElf_Sym& symbol) {
    if (symbol.st_size == 0 || symbol.st_shndx == SHN_UNDEF) return std::nullopt;
    switch (GELF_ST_TYPE(symbol.st_info)) {
    case STT_FUNC: return SymbolKind::Function;
    case STT_OBJECT: return SymbolKind::Variable;
    case STT_TLS: return SymbolKind::ThreadLocal;
    default: return std::nullopt;
    }
}

// Of the names for one address, the one that a programmer would write comes first: `malloc` before `__libc_malloc`.
bool comes_before(const Symbol& a, const Symbol& b) {
    const auto key = [](const Symbol& symbol) {
        return std::tuple(symbol.name.find_first_not_of('_'), symbol.name.size(), symbol.name);
    };
    return a.offset != b.offset ? a.offset < b.offset : key(a) < key(b);
}

bool starts_with_one_of(std::string_view text, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

// These are nobody's application, even where they were built with lines.
bool is_well_known_library(std::string_view file) {
    return starts_with_one_of(
        file, {"libadios",          "libarmci",   "libatlas",    "libblas.",   "libblis",      "libboost_",
               "libcblas",          "libcublas",  "libcuda",     "libdmumps",  "libessl",      "libfftw",
               "libflexiblas",      "libga.",     "libgomp",     "libgsl",     "libhdf5",      "libhwloc",
               "libHYPRE",          "libifcore",  "libimf.",     "libiomp",    "libjemalloc",  "libkokkos",
               "liblapack",         "libm-",      "libm.",       "libmetis",   "libmimalloc",  "libmkl_",
               "libmvec",           "libnetcdf",  "libnuma",     "libomp.",    "libopenblas",  "libparmetis",
               "libpetsc",          "libpnetcdf", "libquadmath", "librt.",     "libscalapack", "libsci_",
               "libscipy_openblas", "libscotch",  "libslepc",    "libsuperlu", "libsvml",      "libtbb",
               "libtcmalloc",       "libz.",      "libzstd"});
}

bool is_of_header_library(const Frame& frame) {
    return starts_with_one_of(frame.span, {"/usr/include/", "/usr/lib/"}) ||
           starts_with_one_of(frame.label, {"boost::", "Eigen::", "Kokkos::"});
}

bool is_interpreter(std::string_view file) {
    return file == "python" || starts_with_one_of(file, {"python3", "libpython"});
}

}  // namespace

bool is_standard_frame(const Frame& frame) {
    return is_standard_name(frame.label) || frame.span.find("/include/c++/") != std::string::npos;
}

FrameOwner native_owner(const Frame& frame) {
    if (frame.module.empty()) return FrameOwner::None;
    if (frame.module == kMpiModule) return FrameOwner::Mpi;
    if (is_interpreter(frame.module)) return FrameOwner::Interpreter;
    const bool is_of_library = module_kind(frame.module) != ModuleKind::Program ||
                               is_well_known_library(frame.module) || is_standard_frame(frame) ||
                               is_of_header_library(frame);
    if (is_of_library) return FrameOwner::Library;
    const bool is_shared = frame.module.ends_with(".so") || frame.module.find(".so.") != std::string::npos;
    return is_shared && frame.span.empty() ? FrameOwner::Uncertain : FrameOwner::User;
}

class Symboliser::Module {
public:
    // The path is where the search for a separate debug file starts.
    Module(const std::string& path, const mpl::Descriptor& file) : session_(dwfl_begin(&kFileSearch), dwfl_end) {
        is_missing_ = file.number() < 0;
        if (!session_ || is_missing_) return;
        const int owned = ::fcntl(file.number(), F_DUPFD_CLOEXEC, 0);  // By libdw, if it can read the file.
        module_ = dwfl_report_elf(session_.get(), path.c_str(), path.c_str(), owned, 0, /*add_p_vaddr=*/true);
        dwfl_report_end(session_.get(), nullptr, nullptr);
        module_ != nullptr ? read_symbols() : void(::close(owned));
    }

    // True once, if the file could not be had.
    bool take_absence() { return std::exchange(is_missing_, false); }

    const Symbol* symbol_at(SymbolKind kind, std::uint64_t offset) const {
        const std::vector<Symbol>& symbols = symbols_[static_cast<std::size_t>(kind)];
        auto found = std::ranges::upper_bound(symbols, offset, {}, &Symbol::offset);
        if (found == symbols.begin()) return nullptr;
        --found;
        return offset - found->offset < found->size ? &*found : nullptr;
    }

    std::span<const Symbol> variables() const { return symbols_[static_cast<std::size_t>(SymbolKind::Variable)]; }

    std::vector<SourceCall> source_calls_at(std::uint64_t offset) {
        if (!debug_info_) debug_info_.emplace(dwfl_module_getdwarf(module_, &debug_bias_));
        return debug_info_->calls_at(offset - debug_bias_);
    }

    // The call is one that `source_calls_at` gave, or has only a name.
    FunctionEvidence evidence_of(const SourceCall& call) {
        if (!call.entry || !debug_info_) return {call.function};
        return {call.function, debug_info_->signature(*call.entry), code_bytes_of(*call.entry),
                [this, &info = *debug_info_, entry = *call.entry] { return caller_count(info.copies(entry)) == 1; }};
    }

private:
    // Calls from other modules, and through pointers or the PLT, are not seen.
    std::size_t caller_count(const FunctionCopies& copies) {
        std::size_t count = copies.inlined_at.size();
        if (count > 1 || copies.starts.empty()) return count;
        GElf_Addr bias = 0;
        Elf* const file = dwfl_module_getelf(module_, &bias);
        if (!call_targets_) call_targets_.emplace(file);
        for (const Dwarf_Addr start : copies.starts) count += call_targets_->calls_to(start + debug_bias_ - bias);
        return count;
    }

    void read_symbols() {
        const int count = dwfl_module_getsymtab(module_);
        for (int index = 1; index < count; ++index) {
            GElf_Sym symbol;
            GElf_Addr address = 0;
            const char* const name =
                dwfl_module_getsym_info(module_, index, &symbol, &address, nullptr, nullptr, nullptr);
            if (const std::optional<SymbolKind> kind = name != nullptr ? symbol_kind(symbol) : std::nullopt)
                symbols_[static_cast<std::size_t>(*kind)].push_back({address, symbol.st_size, name});
        }
        for (std::vector<Symbol>& symbols : symbols_) {
            std::ranges::sort(symbols, comes_before);
            const auto coincide = [](const Symbol& a, const Symbol& b) { return a.offset == b.offset; };
            symbols.erase(std::unique(symbols.begin(), symbols.end(), coincide), symbols.end());
        }
    }

    std::unique_ptr<Dwfl, decltype(&dwfl_end)> session_;
    Dwfl_Module* module_ = nullptr;
    bool is_missing_ = false;
    std::array<std::vector<Symbol>, 3> symbols_;  // By kind, each in order of offset.
    std::optional<DebugInfo> debug_info_;
    Dwarf_Addr debug_bias_ = 0;
    std::optional<CallTargets> call_targets_;
};

// libdw would otherwise ask a server for each library's debug information, while the job waits.
Symboliser::Symboliser() { ::unsetenv("DEBUGINFOD_URLS"); }

Symboliser::~Symboliser() = default;

Symboliser::Module& Symboliser::module_at(const ModuleFile& file) {
    std::unique_ptr<Module>& module = modules_[file];
    if (!module) module = std::make_unique<Module>(file.path, files_.open(file));
    return *module;
}

const Symbol* Symboliser::symbol_at(const ModuleFile& module, SymbolKind kind, std::uint64_t offset) {
    return module_at(module).symbol_at(kind, offset);
}

std::span<const Symbol> Symboliser::variables_of(const ModuleFile& module) { return module_at(module).variables(); }

// libdw has the file mapped, and would fault once that is cut short.
void Symboliser::note_unloaded(const ModuleFile& module) {
    modules_.erase(module);
    files_.copy(module);
}

std::vector<Frame> Symboliser::calls_at(const Frame& frame) {
    Module& module = module_at(module_of(frame));
    const ModuleKind kind = module_kind(frame.module);
    if (kind == ModuleKind::Program && !frame.module_id.empty() && module.take_absence())
        mpl::write_standard_error(
            "mpicensus: warning: " + frame.module +
            " is no longer the file that the job loaded, so its functions are shown as offsets\n");
    std::vector<SourceCall> calls;
    if (kind == ModuleKind::Program) calls = module.source_calls_at(frame.offset);
    if (calls.empty()) calls.emplace_back();

    SourceCall& outermost = calls.back();
    if (const Symbol* const symbol = module.symbol_at(SymbolKind::Function, frame.offset))
        if (outermost.function.empty() || (!outermost.is_qualified && symbol->name.starts_with("_Z")) ||
            symbol->name.starts_with("__pyx_"))
            outermost.function = source_name(symbol->name);
    if (outermost.function.starts_with("PMPI_")) outermost.function.erase(0, 1);

    const bool is_of_mpi =
        kind == ModuleKind::Mpi || (kind == ModuleKind::Preload && outermost.function.starts_with("MPI_"));
    const std::string_view file = file_name(frame.module);
    const std::string package = kind == ModuleKind::Program ? installed_package(frame.module) : "";
    std::vector<Frame> frames;
    for (SourceCall& call : calls) {
        if (call.function.empty())
            call.function = fmt::format("{}{}{:#x}", file, file.empty() ? "" : "+", frame.offset);
        Frame& named = frames.emplace_back(
            Frame{FrameKind::Code, std::string(is_of_mpi ? kMpiModule : file), call.function, call.span});
        named.owner = package.empty() ? native_owner(named) : FrameOwner::Library;
        if (!package.empty()) named.module = package;
        if (named.owner != FrameOwner::User && named.owner != FrameOwner::Uncertain) continue;
        const FunctionEvidence evidence = module.evidence_of(call);
        if (is_of_global_arrays(evidence)) named.owner = FrameOwner::Library;
        named.is_wrapper = named.owner == FrameOwner::Library || is_allocator_wrapper(evidence);
    }
    return frames;
}

}  // namespace mc::census
