#include "mpl/elf_file.hpp"

#include <fcntl.h>
#include <gelf.h>

#include <memory>

#include "mpl/channel.hpp"

namespace mc::mpl {

std::optional<ElfHeaders> read_elf_headers(const std::string& path) {
    const Descriptor descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    elf_version(EV_CURRENT);
    const std::unique_ptr<Elf, decltype(&elf_end)> file(elf_begin(descriptor.number(), ELF_C_READ, nullptr), elf_end);
    GElf_Ehdr header{};
    if (!file || gelf_getehdr(file.get(), &header) == nullptr) return std::nullopt;

    ElfHeaders headers{header.e_machine, header.e_ident[EI_CLASS], header.e_type == ET_EXEC};
    GElf_Phdr segment{};
    for (int index = 0; gelf_getphdr(file.get(), index, &segment) != nullptr; ++index)
        headers.has_interpreter = headers.has_interpreter || segment.p_type == PT_INTERP;
    return headers;
}

}  // namespace mc::mpl
