#include "rts/foreign/symbols.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cfloat>
#include <climits>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <system_error>

#include "mpl/cache_directory.hpp"
#include "mpl/channel.hpp"
#include "mpl/macro_names.hpp"
#include "rts/foreign/releases.hpp"
#include "rts/foreign/signal_safe/signal_pipe.hpp"
#include "rts/foreign/values.hpp"

namespace mc::rts {
namespace {

struct Macro {
    template <class Number>
    constexpr Macro(std::string_view spelling, Number value) : name(spelling), real(static_cast<double>(value)) {
        if constexpr (!std::floating_point<Number>) whole = static_cast<Word>(value);
    }

    std::string_view name;
    double real;
    std::optional<Word> whole{};
};

// A macro has no symbol. These have the values that the system's headers gave them when we were built.
// clang-format off
#define MC_M(name) {#name, name}
constexpr Macro kMacros[] = {
    MC_M(M_E), MC_M(M_LOG2E), MC_M(M_LOG10E), MC_M(M_LN2), MC_M(M_LN10), MC_M(M_PI), MC_M(M_PI_2), MC_M(M_PI_4),
    MC_M(M_1_PI), MC_M(M_2_PI), MC_M(M_2_SQRTPI), MC_M(M_SQRT2), MC_M(M_SQRT1_2), MC_M(HUGE_VAL), MC_M(INFINITY),
    MC_M(NAN), MC_M(DBL_EPSILON), MC_M(DBL_MAX), MC_M(DBL_MIN), MC_M(DBL_DIG), MC_M(DBL_MANT_DIG), MC_M(FLT_EPSILON),
    MC_M(FLT_MAX), MC_M(FLT_MIN), MC_M(FLT_DIG), MC_M(FLT_MANT_DIG), MC_M(FLT_RADIX), MC_M(CHAR_BIT), MC_M(CHAR_MIN),
    MC_M(CHAR_MAX), MC_M(SCHAR_MIN), MC_M(SCHAR_MAX), MC_M(UCHAR_MAX), MC_M(SHRT_MIN), MC_M(SHRT_MAX), MC_M(USHRT_MAX),
    MC_M(INT_MIN), MC_M(INT_MAX), MC_M(UINT_MAX), MC_M(LONG_MIN), MC_M(LONG_MAX), MC_M(ULONG_MAX), MC_M(LLONG_MIN),
    MC_M(LLONG_MAX), MC_M(ULLONG_MAX), MC_M(PATH_MAX), MC_M(NAME_MAX), MC_M(SIZE_MAX), MC_M(INT8_MAX), MC_M(INT16_MAX),
    MC_M(INT32_MIN), MC_M(INT32_MAX), MC_M(INT64_MIN), MC_M(INT64_MAX), MC_M(UINT8_MAX), MC_M(UINT16_MAX),
    MC_M(UINT32_MAX), MC_M(UINT64_MAX), MC_M(EOF), MC_M(BUFSIZ), MC_M(SEEK_SET), MC_M(SEEK_CUR), MC_M(SEEK_END),
    MC_M(EXIT_SUCCESS), MC_M(EXIT_FAILURE), MC_M(RAND_MAX), MC_M(CLOCKS_PER_SEC), MC_M(CLOCK_REALTIME),
    MC_M(CLOCK_MONOTONIC), MC_M(CLOCK_PROCESS_CPUTIME_ID), MC_M(CLOCK_THREAD_CPUTIME_ID), MC_M(EWOULDBLOCK),
    MC_M(ENOTSUP), MC_M(O_RDONLY), MC_M(O_WRONLY), MC_M(O_RDWR), MC_M(O_APPEND), MC_M(O_CREAT), MC_M(O_EXCL),
    MC_M(O_TRUNC), MC_M(O_NONBLOCK), MC_M(O_CLOEXEC), MC_M(F_OK), MC_M(R_OK), MC_M(W_OK), MC_M(X_OK),
    MC_M(STDIN_FILENO), MC_M(STDOUT_FILENO), MC_M(STDERR_FILENO), MC_M(_SC_PAGESIZE), MC_M(_SC_NPROCESSORS_ONLN),
    MC_M(_SC_CLK_TCK), MC_M(PROT_NONE), MC_M(PROT_READ), MC_M(PROT_WRITE), MC_M(PROT_EXEC), MC_M(MAP_SHARED),
    MC_M(MAP_PRIVATE), MC_M(MAP_ANONYMOUS), MC_M(SIGHUP), MC_M(SIGINT), MC_M(SIGQUIT), MC_M(SIGABRT), MC_M(SIGKILL),
    MC_M(SIGSEGV), MC_M(SIGPIPE), MC_M(SIGALRM), MC_M(SIGTERM), MC_M(SIGUSR1), MC_M(SIGUSR2), MC_M(SIGCHLD),
};
#undef MC_M
// clang-format on

std::optional<Macro> macro_named(std::string_view name) {
    for (const Macro& macro : kMacros)
        if (macro.name == name) return macro;
    constexpr int kErrorNumbers = 256;
    for (int number = 1; number < kErrorNumbers; ++number)
        if (!name.empty() && mpl::error_macro(number) == name) return Macro(name, number);
    return std::nullopt;
}

template <int kValue>
int constant_function() {
    return kValue;
}

// Packages take these from the C code of GHC's base.
constexpr std::pair<std::string_view, int (*)()> kOpenFlagFunctions[] = {
    {"__hscore_o_rdonly", constant_function<O_RDONLY>},     {"__hscore_o_wronly", constant_function<O_WRONLY>},
    {"__hscore_o_rdwr", constant_function<O_RDWR>},         {"__hscore_o_append", constant_function<O_APPEND>},
    {"__hscore_o_creat", constant_function<O_CREAT>},       {"__hscore_o_excl", constant_function<O_EXCL>},
    {"__hscore_o_trunc", constant_function<O_TRUNC>},       {"__hscore_o_noctty", constant_function<O_NOCTTY>},
    {"__hscore_o_nonblock", constant_function<O_NONBLOCK>},
};

// Those that we supply to the libraries and to C sources; 0 for any other name.
Word find_own_function(std::string_view name) {
    for (const auto& [known, function] : kOpenFlagFunctions)
        if (name == known) return std::bit_cast<Word>(function);
    if (name == "mpicensus_open_signal_pipe") return std::bit_cast<Word>(&open_signal_pipe);
    return name == "mpicensus_note_signal" ? std::bit_cast<Word>(&note_signal) : find_release_function(name);
}

bool write_whole(int file, std::string_view bytes) {
    return file >= 0 && write(file, bytes.data(), bytes.size()) == std::ssize(bytes);
}

// The frames of a crash are named from the file, after the rank has gone. It is named for its content and appears
// whole, so ranks and jobs share it.
void* load_from_cache(std::string_view code) {
    if (mpl::cache_directory().empty()) return nullptr;
    const std::string folder = mpl::cache_directory() + "/c-code";
    const std::string path = folder + "/" + std::to_string(std::hash<std::string_view>()(code)) + ".so";
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
        std::filesystem::create_directories(folder, ignored);
        std::string draft = path + ".XXXXXX";
        const mpl::Descriptor file(mkstemp(draft.data()));
        if (write_whole(file.number(), code) && fsync(file.number()) == 0)
            std::filesystem::create_hard_link(draft, path, ignored);
        unlink(draft.c_str());
    }
    return dlopen(path.c_str(), RTLD_LAZY);
}

// For a host on which the cache cannot be written, or cannot hold code.
void* load_from_memory(std::string_view code) {
    const mpl::Descriptor file(memfd_create("c-sources", MFD_CLOEXEC));
    if (!write_whole(file.number(), code))
        throw std::system_error(errno, std::generic_category(), "the program's C code cannot be loaded");
    return dlopen(("/proc/self/fd/" + std::to_string(file.number())).c_str(), RTLD_LAZY);
}

}  // namespace

Symbols::Symbols(std::string_view shared_object) {
    if (shared_object.empty()) return;
    own_code_ = load_from_cache(shared_object);
    if (own_code_ == nullptr) own_code_ = load_from_memory(shared_object);
    if (own_code_ == nullptr)
        throw std::runtime_error(std::string("the program's C code cannot be loaded: ") + dlerror());
}

// What the C library defines is taken from the process, where `malloc` and its kin are ours.
Word Symbols::find(const char* name) {
    const auto [entry, is_new] = found_.try_emplace(name);
    if (!is_new) return entry->second;
    if (const Word ours = find_own_function(name); ours != 0) return entry->second = ours;
    void* address = own_code_ != nullptr ? dlsym(own_code_, name) : nullptr;
    if (address == nullptr || address == dlsym(RTLD_NEXT, name)) address = dlsym(RTLD_DEFAULT, name);
    return entry->second = std::bit_cast<Word>(address);
}

std::optional<Word> Symbols::value(const char* name, char type) {
    if (const std::optional<Macro> macro = macro_named(name)) {
        return with_c_type(static_cast<CType>(type), [&]<class Value>(Value /*zero*/) {
            const bool is_whole = std::integral<Value> && macro->whole;
            return bits_of(is_whole ? static_cast<Value>(macro->whole.value_or(0)) : static_cast<Value>(macro->real));
        });
    }
    const Word address = find(name);
    if (address == 0) return std::nullopt;
    return load_c_value(static_cast<CType>(type), std::bit_cast<const void*>(address));
}

}  // namespace mc::rts
