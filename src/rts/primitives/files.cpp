// The primitives on files. A failure is minus its errno.
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string>

#include "mpl/macro_names.hpp"
#include "rts/primitives/define.hpp"

namespace mc::rts {
namespace {

using enum Primitive;

Int system_call(std::invocable auto call) {
    for (;;) {
        const Int result = call();
        if (result >= 0) return result;
        if (errno != EINTR) return -errno;
    }
}

// A path with a NUL in it would name some other file.
Int with_path(ByteArray& bytes, auto call) {
    const std::string path(bytes.text());
    if (path.find('\0') != std::string::npos) return -EINVAL;
    return call(path.c_str());
}

Int file_kind(const struct stat& status) {
    if (S_ISREG(status.st_mode)) return 0;
    return S_ISDIR(status.st_mode) ? 1 : 2;
}

// An error counts as ready, so that the read or write which follows reports it.
bool is_ready(int descriptor, short events) {
    pollfd file{descriptor, events, 0};
    return descriptor < 0 || system_call([&] { return poll(&file, 1, 0); }) != 0;
}

Next wait_until_ready(Machine& machine, int descriptor, short events) {
    if (is_ready(descriptor, events)) return Next::resuming();
    machine.scheduler.wait_for_file(machine.thread(), descriptor, events);
    return Next::leaving();
}

void define_paths(PrimitiveTable& table) {
    define<FileOpen>(table, [](ByteArray& name, Word mode) {
        constexpr std::array kFlags = {O_RDONLY,         O_WRONLY | O_CREAT | O_TRUNC, O_WRONLY | O_CREAT | O_APPEND,
                                       O_RDWR | O_CREAT, O_RDWR | O_CREAT | O_EXCL,    O_RDWR | O_CREAT | O_EXCL};
        constexpr Word kNewAndPrivate = 4;
        const int flags = kFlags.at(mode) | O_NOCTTY | O_CLOEXEC;
        const mode_t permissions = mode == kNewAndPrivate ? 0600 : 0666;
        return with_path(name,
                         [&](const char* path) { return system_call([&] { return open(path, flags, permissions); }); });
    });
    define<PathKind>(table, [](ByteArray& name) {
        return with_path(name, [](const char* path) -> Int {
            struct stat status {};
            return stat(path, &status) == 0 ? file_kind(status) : -errno;
        });
    });
    define<PathRemove>(table, [](ByteArray& name) {
        return with_path(name, [](const char* path) { return system_call([&] { return unlink(path); }); });
    });
    define<PathRename>(table, [](ByteArray& old_name, ByteArray& new_name) {
        return with_path(old_name, [&](const char* from) {
            return with_path(new_name,
                             [&](const char* to) { return system_call([&] { return std::rename(from, to); }); });
        });
    });
}

void define_descriptors(PrimitiveTable& table) {
    // The profiler's summary is still to come when the program closes its standard error, so that stays open.
    define<FileClose>(table, [](int file) { return file == STDERR_FILENO || close(file) == 0 ? 0 : -errno; });
    define<FileWaitRead>(table, [](Machine& machine, int file) { return wait_until_ready(machine, file, POLLIN); });
    define<FileWaitWrite>(table, [](Machine& machine, int file) { return wait_until_ready(machine, file, POLLOUT); });
    define<FileReady>(table, [](int file) { return is_ready(file, POLLIN); });
    define<FileRead>(table, [](int file, ByteArray& buffer, Word first, Word count) {
        return system_call([&] { return read(file, buffer.bytes() + first, count); });
    });
    define<FileWrite>(table, [](int file, ByteArray& buffer, Word first, Word count) {
        return system_call([&] { return write(file, buffer.bytes() + first, count); });
    });
    define<FileSeek>(table, [](int file, Int offset, Word origin) {
        constexpr std::array kOrigins = {SEEK_SET, SEEK_CUR, SEEK_END};
        return system_call([&] { return lseek(file, offset, kOrigins.at(origin)); });
    });
    define<FileSize>(table, [](int file) -> Int {
        struct stat status {};
        return fstat(file, &status) == 0 ? status.st_size : -errno;
    });
    define<FileSetSize>(table, [](int file, Int size) { return system_call([&] { return ftruncate(file, size); }); });
    define<FileIsTerminal>(table, [](int file) { return isatty(file) == 1; });
    define<FileIdentity>(table, [](int file) {
        struct stat status {};
        const Int kind = fstat(file, &status) == 0 ? file_kind(status) : -errno;
        return std::tuple(kind, status.st_dev, status.st_ino);
    });
}

}  // namespace

void define_files(PrimitiveTable& table) {
    define_paths(table);
    define_descriptors(table);
    define<ErrorText>(table, [](Machine& machine, int error) { return make_text(machine, std::strerror(error)); });
    define<ErrorName>(table, [](Machine& machine, int error) { return make_text(machine, mpl::error_macro(error)); });
}

}  // namespace mc::rts
