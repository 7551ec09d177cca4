// What an ELF file's headers say, through libelf.
#pragma once

#include <optional>
#include <string>

namespace mc::mpl {

struct ElfHeaders {
    unsigned machine = 0;
    unsigned word_class = 0;  // ELFCLASS32 or ELFCLASS64.
    bool has_fixed_addresses = false;
    bool has_interpreter = false;  // It is started by the dynamic loader.
};

// Nothing if the file cannot be read or is not ELF.
std::optional<ElfHeaders> read_elf_headers(const std::string& path);

}  // namespace mc::mpl
