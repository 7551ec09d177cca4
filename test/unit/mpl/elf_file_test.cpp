#include "mpl/elf_file.hpp"

#include <elf.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "mpl/process.hpp"

namespace mc::mpl {
namespace {

std::optional<ElfHeaders> headers_of_bytes(std::string_view bytes) {
    const std::string path = testing::TempDir() + "mpicensus-elf-" + std::to_string(getpid());
    std::ofstream(path, std::ios::binary) << bytes;
    const std::optional<ElfHeaders> headers = read_elf_headers(path);
    std::filesystem::remove(path);
    return headers;
}

TEST(ElfHeaders, OfThisProgramNameAnInterpreter) {
    EXPECT_TRUE(read_elf_headers(executable_path()).value_or(ElfHeaders{}).has_interpreter);
}

TEST(ElfHeaders, AreReadForAnotherProcessorAndWordSize) {
    const Elf32_Ehdr header{{ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS32, ELFDATA2LSB, EV_CURRENT},
                            ET_EXEC,
                            EM_ARM,
                            EV_CURRENT,
                            0,
                            0,
                            0,
                            0,
                            sizeof header,
                            0,
                            0,
                            0,
                            0,
                            0};
    const std::optional<ElfHeaders> headers = headers_of_bytes({reinterpret_cast<const char*>(&header), sizeof header});
    ASSERT_TRUE(headers);
    EXPECT_EQ(headers->machine, unsigned{EM_ARM});
    EXPECT_EQ(headers->word_class, unsigned{ELFCLASS32});
    EXPECT_TRUE(headers->has_fixed_addresses);
    EXPECT_FALSE(headers->has_interpreter);
}

TEST(ElfHeaders, AreAbsentFromAScriptAFileThatIsCutShortAndOneThatIsMissing) {
    EXPECT_FALSE(headers_of_bytes("#!/bin/sh\n"));
    EXPECT_FALSE(headers_of_bytes(ELFMAG));
    EXPECT_FALSE(read_elf_headers(""));
}

}  // namespace
}  // namespace mc::mpl
