// A module as the dynamic loader has mapped it, read without the loader's help.
//
// dlsym allocates, takes a lock and clears dlerror, and a sanitizer intercepts the string functions before it can serve
// them. So finding a symbol here calls nothing, and may be done in any hook at any time.
#pragma once

#include <link.h>

#include <cstdint>
#include <span>
#include <utility>

#include "native/protocol/shared_state.hpp"

namespace mc::native {

using Symbol = ElfW(Sym);

bool are_equal(const char* a, const char* b);

// The program, and after it the libraries in the order in which they were loaded.
inline const link_map* first_module() { return _r_debug.r_map; }
const link_map* own_module();

class LoadedModule {
public:
    explicit LoadedModule(const link_map* map);

    const link_map* map() const { return map_; }
    std::span<const ElfW(Phdr)> segments() const;  // Empty if its header cannot be found.
    Extent extent(ElfW(Word) with_flags = 0) const;
    BuildId build_id() const;

    // The default version. Null if the module does not define it.
    const Symbol* find(const char* name) const;
    void* address_of(const Symbol& symbol) const;

    // From now on the loader resolves `name` to `target`, in every version that is the same code as the default.
    void redefine(const char* name, const void* target) const;

    // Sends this module's own references to each function that it imports to the hook, whether they are bound yet or
    // not.
    struct Rebinding {
        const char* name;
        const void* original;
        const void* hook;
    };
    void rebind_imports(std::span<const Rebinding> rebindings) const;

    // Calls `visit(name, word)` for each word that the loader fills with a symbol's address.
    void for_each_reference(auto&& visit) const {
        for (const std::span<const ElfW(Rela)> table : {data_relocations_, call_relocations_})
            for (const ElfW(Rela) & entry : table)
                if (const auto index = ELF64_R_SYM(entry.r_info); index != 0 && entry.r_offset % sizeof(void*) == 0)
                    visit(names_ + symbols_[index].st_name,
                          *reinterpret_cast<ElfW(Addr)*>(map_->l_addr + entry.r_offset));
    }

    // The word may be read-only. Where the system forbids making it writable, it stays as it is.
    void overwrite(ElfW(Addr) & word, ElfW(Addr) value) const;

    // Calls `work(module)`, which may then redefine any number of names without a system call for each.
    void with_writable_symbols(auto&& work) const {
        LoadedModule opened = *this;
        const int protection = opened.make_writable(symbol_table());
        work(std::as_const(opened));
        opened.protect_again(protection);
    }

private:
    void for_each_definition(const char* name, auto&& visit) const;
    Extent symbol_table() const;

    // The extent must lie in one segment. Gives the protection that it had.
    int make_writable(Extent extent);
    void protect_again(int protection) const;

    const link_map* map_;
    Symbol* symbols_ = nullptr;
    const char* names_ = nullptr;
    const ElfW(Half) * versions_ = nullptr;
    const std::uint32_t* gnu_hash_ = nullptr;
    const std::uint32_t* sysv_hash_ = nullptr;
    std::span<const ElfW(Rela)> data_relocations_;
    std::span<const ElfW(Rela)> call_relocations_;
    Extent writable_{};  // Whole pages.
};

// How many modules have been loaded and unloaded so far.
struct LoadCounts {
    std::uint64_t loads = 0;
    std::uint64_t unloads = 0;

    bool operator==(const LoadCounts&) const = default;
};

// Calls `work(counts)` while the list of modules cannot change. The loader holds its lock, which is recursive, around
// an iteration. That stops at the program, since it is not safe to go on to a library that dlopen has only just mapped.
template <class Work>
void with_modules_locked(Work work) {
    dl_iterate_phdr(
        [](dl_phdr_info* program, std::size_t, void* data) {
            (*static_cast<Work*>(data))(LoadCounts{program->dlpi_adds, program->dlpi_subs});
            return 1;
        },
        &work);
}

}  // namespace mc::native
