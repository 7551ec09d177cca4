#include "compiler/support/child_process.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace mc::compiler {
namespace {

// Files, unlike pipes, cannot fill up while we are busy with another of the child's streams.
class ScratchFile {
public:
    explicit ScratchFile(std::string_view content) : file_(std::tmpfile(), &std::fclose) {
        if (!file_ || std::fwrite(content.data(), 1, content.size(), file_.get()) != content.size() ||
            std::fseek(file_.get(), 0, SEEK_SET) != 0) {
            throw std::system_error(errno, std::generic_category(), "cannot write a temporary file");
        }
    }

    int descriptor() const { return fileno(file_.get()); }

    std::string content() const {
        std::string text;
        char buffer[4096];
        ssize_t size = 0;
        while ((size = pread(descriptor(), buffer, sizeof buffer, static_cast<off_t>(text.size()))) > 0) {
            text.append(buffer, static_cast<std::size_t>(size));
        }
        return text;
    }

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

}  // namespace

ChildOutcome run_child(std::vector<std::string> arguments, const std::string& directory, std::string_view input) {
    const ScratchFile streams[] = {ScratchFile(input), ScratchFile(""), ScratchFile("")};

    const std::string complaint = arguments.front() + " cannot be run";
    // posix_spawn cannot change directory before glibc 2.29.
    if (!directory.empty()) arguments.insert(arguments.begin(), {"/usr/bin/env", "-C", directory});

    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) argv.push_back(argument.data());
    argv.push_back(nullptr);
    std::string untranslated = "LC_ALL=C";
    std::vector<char*> environment = {untranslated.data()};
    for (char** entry = environ; *entry != nullptr; ++entry) {
        if (!std::string_view(*entry).starts_with("LC_ALL=")) environment.push_back(*entry);
    }
    environment.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; ++stream) {
        posix_spawn_file_actions_adddup2(&actions, streams[stream].descriptor(), stream);
    }
    pid_t child = 0;
    const int failure = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environment.data());
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) throw std::system_error(failure, std::generic_category(), complaint);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    constexpr int kEnvFoundNoProgram = 127;
    if (!directory.empty() && WIFEXITED(status) && WEXITSTATUS(status) == kEnvFoundNoProgram) {
        throw std::system_error(ENOENT, std::generic_category(), complaint);
    }
    return {WIFEXITED(status) && WEXITSTATUS(status) == 0, streams[1].content(), streams[2].content()};
}

}  // namespace mc::compiler
