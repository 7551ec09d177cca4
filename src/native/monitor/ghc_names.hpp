// Names for the machine code of a program that GHC built.
#pragma once

#include <string_view>

#include "census/profile/catalogue.hpp"

namespace mc::native {

// GHC gives symbols only to what a module exports, and an offset in the rest says nothing to a reader. So all of
// that in one file has one name, which starts like this.
inline constexpr std::string_view kNoSymbolStart = "(code ";

// That name, or `Data.Map.Internal.$wgo` for `containers_DataziMapziInternal_zdwgo_info`. Any other frame stays as it
// is.
census::Frame with_haskell_name(census::Frame frame);

}  // namespace mc::native
