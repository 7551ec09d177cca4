// What a rank needs before its program starts: the image, a machine and standard input.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "census/profile/sources.hpp"
#include "census/reduce/collectives.hpp"
#include "census/result.hpp"
#include "rts/machine/machine.hpp"

namespace mc::rts {

// Collective. Gives every rank the image of rank 0, or nothing if that has none.
std::optional<bytecode::Image> share_image(census::Collectives& job, std::optional<bytecode::Image> image,
                                           const Options& options);

// The user's files that the image was made from. Read them before the run: they may be edited while it lasts.
std::vector<census::SourceFile> sources_of(const bytecode::Image& image);

census::Result<std::unique_ptr<Machine>> try_load_machine(const bytecode::Image& image, const Options& options);

// With a path, every rank reads that file. With none, only rank 0 has any input.
std::optional<census::Problem> connect_input(const census::Collectives& job, const std::string& input_path);

}  // namespace mc::rts
