// The files that are kept with the tests.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "census/store/whole_file.hpp"

namespace mc {

// The compiler is given this file by its path from the build tree, where the program is.
inline const std::filesystem::path kTestSources = std::filesystem::canonical("/proc/self/exe").parent_path() /
                                                  std::filesystem::path(__FILE__).parent_path() / "../..";

inline std::vector<std::string> files_in(const std::string& folder) {
    std::vector<std::string> texts;
    for (const auto& entry : std::filesystem::directory_iterator(kTestSources / folder))
        if (entry.path().extension() != ".md" && entry.path().extension() != ".hs")
            texts.push_back(*census::read_whole_file(entry.path(), ""));
    EXPECT_FALSE(texts.empty());
    std::sort(texts.begin(), texts.end());
    return texts;
}

}  // namespace mc
