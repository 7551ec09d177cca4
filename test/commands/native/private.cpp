// A program with things that its profile must not pass on. Its first argument says how it ends.
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string_view>

// far from any line that matters
constexpr std::size_t kBytes = 8 << 20;
void* volatile kept;

// three lines above
// two lines above
void fill() {
    kept = std::memset(std::malloc(kBytes), 1, kBytes);  // The line that the profile points to.
}
// two lines below
// three lines below

// This allocates nothing, so only the incident points to it.
void give_up() { throw std::runtime_error("bad \x1b[2J input"); }

int main(int /*count*/, char** arguments) {  // NOLINT(bugprone-exception-escape)
    fill();
    if (std::string_view(arguments[1]) == "throw") give_up();
    if (std::string_view(arguments[1]) == "wait") pause();
    return 0;
}
