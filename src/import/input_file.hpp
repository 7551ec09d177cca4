// One of GHC's files, on disk or in a pipe. It is opened once, and an eventlog is never held whole.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>

#include "import/imported_rank.hpp"

namespace mc::import {

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// Null, with `errno` set, if it cannot be opened.
Stream open_stream(const std::string& path);

enum class FileKind { Empty, Report, HeapProfile, Eventlog };

struct InputFile {
    std::string path;
    std::string text;  // Of an eventlog or a .census profile, only the start.
    Stream rest;

    FileKind kind() const;
    std::optional<census::Problem> add_to(ImportedRank& rank) &&;
};

census::Result<InputFile> read_input_file(const std::string& path);

// Names the addresses of a -hi profile from the eventlog of the same stem, or else warns.
void find_info_tables(const std::string& heap_profile_path, ImportedRank& rank);

}  // namespace mc::import
