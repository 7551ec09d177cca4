// Keeps passwords, tokens and keys out of the command line that a profile stores.
#pragma once

#include <string>
#include <vector>

namespace mc::census {

// With `***` for each value that looks like a secret: by its name, as in `--password X`, `API_TOKEN=X` and
// `Authorization: X`; by its place in a URL; or by its form. An argument may be a shell's command that has such words.
std::vector<std::string> with_secrets_masked(std::vector<std::string> arguments);

}  // namespace mc::census
