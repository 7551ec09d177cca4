#include "native/preload/loader/loaded_module.hpp"

#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstring>

namespace mc::native {
namespace {

constexpr ElfW(Half) kHiddenVersion = 0x8000;

// Both are the formats' own: see the System V ABI, and binutils for the GNU table.
std::uint32_t gnu_hash_of(const char* name) {
    std::uint32_t hash = 5381;
    for (; *name != '\0'; ++name) hash = hash * 33 + static_cast<unsigned char>(*name);
    return hash;
}

std::uint32_t sysv_hash_of(const char* name) {
    std::uint32_t hash = 0;
    for (; *name != '\0'; ++name) {
        hash = (hash << 4) + static_cast<unsigned char>(*name);
        hash = (hash ^ (hash >> 24 & 0xF0)) & 0x0FFFFFFF;
    }
    return hash;
}

struct GnuTable {
    explicit GnuTable(const std::uint32_t* words)
        : buckets(words + 4 + words[2] * sizeof(ElfW(Addr)) / sizeof *words, words[0]),
          chains(buckets.data() + buckets.size() - words[1]) {}

    std::span<const std::uint32_t> buckets;
    const std::uint32_t* chains;  // By symbol.
};

bool is_mapped(std::uintptr_t address) {
    const int saved_errno = errno;
    unsigned char residence = 0;
    const long result = syscall(SYS_mincore, address - address % getpagesize(), 1, &residence);
    errno = saved_errno;
    return result == 0;
}

bool protect(Extent pages, int protection) {
    const int saved_errno = errno;
    const long result = syscall(SYS_mprotect, pages.start, pages.size(), protection);
    errno = saved_errno;
    return result == 0;
}

int protection_of(const ElfW(Phdr) & segment) {
    return PROT_READ | ((segment.p_flags & PF_W) != 0 ? PROT_WRITE : 0) |
           ((segment.p_flags & PF_X) != 0 ? PROT_EXEC : 0);
}

}  // namespace

bool are_equal(const char* a, const char* b) {
    for (; *a == *b; ++a, ++b)
        if (*a == '\0') return true;
    return false;
}

const link_map* own_module() {
    const link_map* map = first_module();
    while (map->l_ld != _DYNAMIC) map = map->l_next;
    return map;
}

LoadedModule::LoadedModule(const link_map* map) : map_(map) {
    const ElfW(Rela)* data = nullptr;
    const ElfW(Rela)* calls = nullptr;
    std::size_t data_count = 0;
    std::size_t relative_count = 0;
    std::size_t call_count = 0;
    for (const ElfW(Dyn)* entry = map->l_ld; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
        // The loader has added the bias, unless the section is read-only.
        const ElfW(Addr) value = entry->d_un.d_ptr;
        const ElfW(Addr) address = value < map->l_addr ? value + map->l_addr : value;
        switch (entry->d_tag) {
        case DT_SYMTAB: symbols_ = reinterpret_cast<Symbol*>(address); break;
        case DT_STRTAB: names_ = reinterpret_cast<const char*>(address); break;
        case DT_VERSYM: versions_ = reinterpret_cast<const ElfW(Half)*>(address); break;
        case DT_GNU_HASH: gnu_hash_ = reinterpret_cast<const std::uint32_t*>(address); break;
        case DT_HASH: sysv_hash_ = reinterpret_cast<const std::uint32_t*>(address); break;
        case DT_RELA: data = reinterpret_cast<const ElfW(Rela)*>(address); break;
        case DT_RELASZ: data_count = value / sizeof(ElfW(Rela)); break;
        case DT_RELACOUNT: relative_count = value; break;
        case DT_JMPREL: calls = reinterpret_cast<const ElfW(Rela)*>(address); break;
        case DT_PLTRELSZ: call_count = value / sizeof(ElfW(Rela)); break;
        default: break;
        }
    }
    data_relocations_ = std::span(data, data_count).subspan(relative_count);
    call_relocations_ = {calls, call_count};
}

// A library's header is at its bias, unless it was linked for an address. Its symbols then follow the header closely.
std::span<const ElfW(Phdr)> LoadedModule::segments() const {
    if (map_ == first_module()) return {reinterpret_cast<const ElfW(Phdr)*>(getauxval(AT_PHDR)), getauxval(AT_PHNUM)};
    const auto table = reinterpret_cast<std::uintptr_t>(gnu_hash_ != nullptr ? gnu_hash_ : sysv_hash_);
    for (const std::uintptr_t start : {map_->l_addr, table - table % getpagesize()}) {
        const auto* const header = reinterpret_cast<const ElfW(Ehdr)*>(start);
        if (is_mapped(start) && std::equal(header->e_ident, header->e_ident + SELFMAG, ELFMAG) &&
            is_mapped(start + header->e_phoff))
            return {reinterpret_cast<const ElfW(Phdr)*>(start + header->e_phoff), header->e_phnum};
    }
    return {};
}

Extent LoadedModule::extent(ElfW(Word) with_flags) const {
    Extent all{};
    for (const ElfW(Phdr) & segment : segments()) {
        if (segment.p_type != PT_LOAD || (segment.p_flags & with_flags) != with_flags) continue;
        const std::uintptr_t start = map_->l_addr + segment.p_vaddr;
        all = {all.end == 0 ? start : std::min(all.start, start), std::max(all.end, start + segment.p_memsz)};
    }
    return all;
}

BuildId LoadedModule::build_id() const {
    BuildId id{};
    for (const ElfW(Phdr) & segment : segments()) {
        if (segment.p_type != PT_NOTE) continue;
        const auto aligned = [unit = segment.p_align == 8 ? 8U : 4U](std::uintptr_t at) {
            return (at + unit - 1) / unit * unit;
        };
        const std::uintptr_t end = map_->l_addr + segment.p_vaddr + segment.p_memsz;
        for (std::uintptr_t at = end - segment.p_memsz; at + sizeof(ElfW(Nhdr)) <= end;) {
            const auto* const note = reinterpret_cast<const ElfW(Nhdr)*>(at);
            const std::uintptr_t content = aligned(at + sizeof *note + note->n_namesz);
            at = aligned(content + note->n_descsz);
            if (at > end || note->n_type != NT_GNU_BUILD_ID ||
                !are_equal(reinterpret_cast<const char*>(note + 1), "GNU"))
                continue;
            id.size = std::min<std::size_t>(note->n_descsz, id.bytes.size());
            std::copy_n(reinterpret_cast<const std::uint8_t*>(content), id.size, id.bytes.begin());
        }
    }
    return id;
}

void LoadedModule::for_each_definition(const char* name, auto&& visit) const {
    const auto consider = [&](std::uint32_t index) {
        if (symbols_[index].st_shndx != SHN_UNDEF && are_equal(names_ + symbols_[index].st_name, name))
            visit(symbols_[index], versions_ == nullptr || (versions_[index] & kHiddenVersion) == 0);
    };
    if (gnu_hash_ != nullptr && gnu_hash_[0] != 0) {
        const std::uint32_t hash = gnu_hash_of(name);
        const auto [buckets, chains] = GnuTable(gnu_hash_);
        for (std::uint32_t index = buckets[hash % buckets.size()]; index != 0;
             index = chains[index] % 2 == 0 ? index + 1 : 0)
            if (chains[index] / 2 == hash / 2) consider(index);
    } else if (sysv_hash_ != nullptr && sysv_hash_[0] != 0) {
        const std::uint32_t* const chains = sysv_hash_ + 2 + sysv_hash_[0];
        for (std::uint32_t index = sysv_hash_[2 + sysv_hash_of(name) % sysv_hash_[0]]; index != 0;
             index = chains[index])
            consider(index);
    }
}

const Symbol* LoadedModule::find(const char* name) const {
    const Symbol* found = nullptr;
    for_each_definition(name, [&](const Symbol& symbol, bool is_default) {
        if (is_default) found = &symbol;
    });
    return found;
}

void* LoadedModule::address_of(const Symbol& symbol) const {
    const ElfW(Addr) address = map_->l_addr + symbol.st_value;
    if (ELF64_ST_TYPE(symbol.st_info) != STT_GNU_IFUNC) return reinterpret_cast<void*>(address);
    return reinterpret_cast<void* (*)(unsigned long)>(address)(getauxval(AT_HWCAP));
}

void LoadedModule::redefine(const char* name, const void* target) const {
    const ElfW(Addr) old_value = find(name)->st_value;
    for_each_definition(name, [&](Symbol& symbol, bool /*is_default*/) {
        if (symbol.st_value == old_value)
            overwrite(symbol.st_value, reinterpret_cast<ElfW(Addr)>(target) - map_->l_addr);
    });
}

// The loader looks no further for a hidden symbol, but adds its value to the module's bias. A GNU hash table starts
// after the imports. One that has a value stands for the function's address in the whole process, and must stay.
void LoadedModule::rebind_imports(std::span<const Rebinding> rebindings) const {
    const std::uint32_t count = gnu_hash_ != nullptr ? gnu_hash_[1] : sysv_hash_ != nullptr ? sysv_hash_[1] : 0;
    bool has_any = false;
    for (Symbol& symbol : std::span(symbols_, count)) {
        if (symbol.st_shndx != SHN_UNDEF || symbol.st_value != 0 || symbol.st_name == 0) continue;
        const auto found = std::ranges::find_if(
            rebindings, [&](const Rebinding& each) { return are_equal(names_ + symbol.st_name, each.name); });
        if (found == rebindings.end()) continue;
        has_any = true;
        overwrite(symbol.st_value, reinterpret_cast<ElfW(Addr)>(found->hook) - map_->l_addr);
        Symbol hidden = symbol;
        hidden.st_other = STV_HIDDEN;
        ElfW(Addr) first_word = 0;  // Which has `st_other`.
        __builtin_memcpy(&first_word, &hidden, sizeof first_word);
        overwrite(*reinterpret_cast<ElfW(Addr)*>(&symbol), first_word);
    }
    if (!has_any) return;
    for_each_reference([&](const char* name, ElfW(Addr) & word) {
        for (const Rebinding& each : rebindings)
            if (word == reinterpret_cast<ElfW(Addr)>(each.original) && are_equal(name, each.name))
                overwrite(word, reinterpret_cast<ElfW(Addr)>(each.hook));
    });
}

// Only the SysV table gives the number of symbols. In the GNU one, the last chain ends with the last symbol.
Extent LoadedModule::symbol_table() const {
    std::uint32_t count = sysv_hash_ != nullptr ? sysv_hash_[1] : 0;
    if (gnu_hash_ != nullptr && gnu_hash_[0] != 0) {
        const GnuTable table(gnu_hash_);
        count = std::ranges::max(table.buckets);
        while (count != 0 && table.chains[count++] % 2 == 0) {
        }
    }
    return {reinterpret_cast<std::uintptr_t>(symbols_), reinterpret_cast<std::uintptr_t>(symbols_ + count)};
}

// The loader protects the whole pages of PT_GNU_RELRO once it has relocated the module. No symbol table is among them.
int LoadedModule::make_writable(Extent extent) {
    const std::uintptr_t page_bytes = getpagesize();
    const auto page_of = [&](std::uintptr_t address) { return address - address % page_bytes; };
    const std::uintptr_t offset = extent.start - map_->l_addr;
    int protection = PROT_NONE;
    bool is_sealed = false;
    for (const ElfW(Phdr) & segment : segments()) {
        const std::uintptr_t end = segment.p_vaddr + segment.p_memsz;
        if (segment.p_type == PT_LOAD && Extent{segment.p_vaddr, end}.contains(offset))
            protection = protection_of(segment);
        if (segment.p_type == PT_GNU_RELRO) is_sealed = Extent{page_of(segment.p_vaddr), page_of(end)}.contains(offset);
    }
    if (is_sealed) protection = PROT_READ;

    const Extent pages{page_of(extent.start), page_of(extent.end + page_bytes - 1)};
    writable_ = protection != PROT_NONE && protect(pages, protection | PROT_WRITE) ? pages : Extent{};
    return protection;
}

void LoadedModule::protect_again(int protection) const {
    if (writable_.size() != 0) protect(writable_, protection);
}

void LoadedModule::overwrite(ElfW(Addr) & word, ElfW(Addr) value) const {
    const auto address = reinterpret_cast<std::uintptr_t>(&word);
    const auto store = [&] { std::atomic_ref(word).store(value, std::memory_order_release); };
    if (writable_.contains(address)) return store();
    LoadedModule opened = *this;
    const int protection = opened.make_writable({address, address + sizeof word});
    if (opened.writable_.contains(address)) store();
    opened.protect_again(protection);
}

}  // namespace mc::native
