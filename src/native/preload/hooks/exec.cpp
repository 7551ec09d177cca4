// The ways to execute another program. See Note [Lost variables].
#include <alloca.h>
#include <unistd.h>

#include <cstdarg>

#include "native/preload/hooks/environment.hpp"
#include "native/preload/hooks/start.hpp"
#include "native/preload/loader/next.hpp"

namespace mc::native {
namespace {

using Words = char* const*;
using Execute = Next<int(const char*, Words, Words)>;
using Spawn = Next<int(pid_t*, const char*, const void*, const void*, Words, Words)>;

constinit Execute next_execve("execve");
constinit Execute next_execvpe("execvpe");
constinit Next<int(const char*, Words)> next_execv("execv");
constinit Next<int(const char*, Words)> next_execvp("execvp");
constinit Next<int(int, Words, Words)> next_fexecve("fexecve");
constinit Spawn next_spawn("posix_spawn");
constinit Spawn next_spawnp("posix_spawnp");

int execute_in(Words environment, auto&& execute) {
    const std::size_t size = room_for_variables(environment);
    if (size == 0) return execute(environment);
    return execute(with_our_variables(environment, {static_cast<char**>(alloca(size * sizeof(char*))), size}));
}

template <auto& Original, class File>
int with_environment(File file, Words arguments, Words environment) {
    return execute_in(environment, [&](Words ours) { return Original(file, arguments, ours); });
}

template <auto& Original, Execute& Explicit>
int with_own_environment(const char* file, Words arguments) {
    return execute_in(environ, [&](Words ours) {
        return ours == environ ? Original(file, arguments) : Explicit(file, arguments, ours);
    });
}

template <Spawn& Original>
int spawn(pid_t* child, const char* file, const void* actions, const void* attributes, Words arguments,
          Words environment) {
    return execute_in(environment,
                      [&](Words ours) { return Original(child, file, actions, attributes, arguments, ours); });
}

// A list cannot be passed on, so execl and its kin go to the function that takes an array.
template <Execute& Explicit, bool HasEnvironment>
int with_list(const char* file, char* first, ...) {
    va_list rest;
    va_start(rest, first);
    std::size_t count = 1;
    for (char* word = first; word != nullptr; word = va_arg(rest, char*)) ++count;
    const Words environment = HasEnvironment ? va_arg(rest, Words) : environ;
    va_end(rest);

    auto* const arguments = static_cast<char**>(alloca(count * sizeof(char*)));
    arguments[0] = first;
    va_start(rest, first);
    for (std::size_t index = 1; index < count; ++index) arguments[index] = va_arg(rest, char*);
    va_end(rest);
    return with_environment<Explicit>(file, arguments, environment);
}

template <Execute& Explicit, bool HasEnvironment>
void redirect_list(const char* name) {
    static constinit std::atomic<void*> unused;
    redirect(LoadedModule(next_definer(name)), name, reinterpret_cast<void*>(with_list<Explicit, HasEnvironment>),
             unused);
}

}  // namespace

void hook_exec() {
    next_execve.redirect_next(with_environment<next_execve>);
    next_execvpe.redirect_next(with_environment<next_execvpe>);
    next_fexecve.redirect_next(with_environment<next_fexecve>);
    next_execv.redirect_next(with_own_environment<next_execv, next_execve>);
    next_execvp.redirect_next(with_own_environment<next_execvp, next_execvpe>);
    next_spawn.redirect_next(spawn<next_spawn>);
    next_spawnp.redirect_next(spawn<next_spawnp>);
    redirect_list<next_execve, false>("execl");
    redirect_list<next_execve, true>("execle");
    redirect_list<next_execvpe, false>("execlp");
}

}  // namespace mc::native
