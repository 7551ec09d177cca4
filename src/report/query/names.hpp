// What reports call frames, stacks and bands.
#pragma once

#include <string>

#include "census/profile/job_profile.hpp"

namespace mc::report {

struct SourceLines {
    std::string file;  // Empty for a span that has no place in the source.
    std::uint32_t first = 0;
    std::uint32_t last = 0;
};

SourceLines source_lines(const std::string& span);

// Where the frame starts, as `Main.hs:12`; empty for one that has no place in the source.
std::string frame_line(const census::Frame& frame);

// The names of a stack's frames, innermost first, without the root.
std::vector<std::string> frame_names(const census::Catalogue& catalogue, census::StackId stack);

// Outermost first, as `main;simulate;step`; `MAIN` for the root.
std::string stack_name(const census::Catalogue& catalogue, census::StackId stack);

// Whether the band is told apart by its frame.
bool is_of_frame(const census::Band& band);

// A retainer set is the top labels of its members, joined by commas.
std::string band_name(const census::Catalogue& catalogue, const census::Band& band);

// A row of a text table, as `name (FILE:LINE)`. A long C++ name is cut in the middle.
std::string row_label(census::Breakdown key, const std::string& name, const std::string& line);

// What follows that: ` through xmalloc`, ` in static` for a region, or nothing.
std::string via_text(const std::string& via);

// Whether it is MPI_Init, MPI_Finalize or one of their kin, in the spelling of any language.
bool starts_or_ends_mpi(std::string call);

// A closure type in plain words: `thunks` for THUNK_1_0, `list cells` for GHC.Types.:, `Bin` for Data.Map.Internal.Bin.
std::string plain_name(const std::string& closure_type);

// What .prof and .hp files call a stack or a retainer set, counting from 1.
constexpr std::uint32_t report_number(std::uint32_t id) { return id + 1; }

// The program and its arguments as a GHC program would have been given them.
std::string command_line(const census::Invocation& invocation);

}  // namespace mc::report
